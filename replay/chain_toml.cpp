#include "replay/chain_toml.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <toml++/toml.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy {
namespace {

constexpr std::int64_t chain_version = 1;
constexpr std::uintmax_t most_bytes = 1 << 20;

class ChainReader {
 public:
  ChainReader(const fs::path& path, const Schema& schema) : path_(path), schema_(schema) {
    for (const Feature feature : all_features(schema)) features_.try_emplace(name_of(feature, schema), feature);
  }

  Chain read() const {
    toml::table root;
    try {
      root = toml::parse(read_file(path_, most_bytes));
    } catch (const toml::parse_error& error) {
      throw Error("{}:{}: is not TOML in UTF-8: {}", path_.string(), error.source().begin.line, error.description());
    }
    if (const toml::node* version = root.get("version");
        version != nullptr && version->value_exact<std::int64_t>() != chain_version) {
      fail(*version, fmt::format("this Understudy reads chains of `version = {}`", chain_version));
    }
    check_keys(root, {"version", "level", "timing"});
    Chain chain{levels(root, "level"), levels(root, "timing")};
    if (chain.action.derived && chain.timing.derived) throw Error("{}: has no [[level]]", path_.string());
    return chain;
  }

 private:
  [[noreturn]] void fail(const toml::node& where, std::string_view what) const {
    throw Error("{}:{}: {}", path_.string(), where.source().begin.line, what);
  }

  void check_keys(const toml::table& table, const std::vector<std::string>& known) const {
    for (const auto& [key, node] : table) {
      if (std::ranges::find(known, key.str()) == known.end()) {
        fail(node, fmt::format("\"{}\" means nothing here; expected {}", key.str(), listed(known, "or")));
      }
    }
  }

  Feature feature(std::string_view name, const toml::node& where) const {
    if (const auto found = features_.find(name); found != features_.end()) return found->second;
    std::vector<std::string> names;
    names.reserve(schema_.attributes.size());
    for (const Attribute& attribute : schema_.attributes) names.push_back(attribute.name);
    fail(where, fmt::format("there is no attribute \"{}\"; this play has {}. History is @last_action, @action_before, "
                            "@held, @age:ATTRIBUTE or, for a number, @change:ATTRIBUTE",
                            name, listed(names, "and", 40)));
  }

  std::set<Feature> feature_list(const toml::table& level, std::string_view key) const {
    std::set<Feature> features;
    const toml::node* node = level.get(key);
    if (node == nullptr) return features;
    const std::string expected = fmt::format("`{}` must be a list of names in quotes, such as [\"distance\"]", key);
    if (!node->is_array()) fail(*node, expected);
    for (const toml::node& item : *node->as_array()) {
      if (!item.is_string()) fail(item, expected);
      features.insert(feature(item.as_string()->get(), item));
    }
    return features;
  }

  double number(const toml::node& node, std::string_view what) const {
    if (!node.is_number() || !std::isfinite(node.value_or(unknown)))
      fail(node, fmt::format("{} must be a number", what));
    return node.value_or(unknown);
  }

  /// Applies the level's `deviation` or `bins` table. Naming a feature there also makes the level look at it.
  void loosen(const toml::table& level, std::string_view key, std::map<Feature, Tolerance>& tolerances) const {
    const toml::node* node = level.get(key);
    if (node == nullptr) return;
    if (!node->is_table()) fail(*node, fmt::format("`{}` must be a table, such as {{ distance = ... }}", key));
    const std::set<Feature> ignored = feature_list(level, "ignore");
    for (const auto& [name, value] : *node->as_table()) {
      const Feature named = feature(name.str(), value);
      if (ignored.contains(named)) fail(value, fmt::format("\"{}\" is both ignored and in `{}`", name.str(), key));
      Tolerance& tolerance = tolerances.try_emplace(named, Tolerance{named}).first->second;
      if (key == "deviation") {
        tolerance.deviation = number(value, "a deviation");
      } else {
        if (!value.is_array() || value.as_array()->empty()) fail(value, "bins are a list of edges, such as [10, 50]");
        for (const toml::node& edge : *value.as_array()) tolerance.edges.push_back(number(edge, "a bin's edge"));
      }
      try {
        validate(tolerance, schema_);
      } catch (const Error& error) {
        fail(value, error.what());
      }
    }
  }

  Level level(const toml::table& table) const {
    check_keys(table, {"ignore", "only", "history", "deviation", "bins", "prior_weight"});
    if (table.contains("ignore") && table.contains("only")) fail(table, "a level has `ignore` or `only`, not both");
    std::set<Feature> matched = feature_list(table, "only");
    matched.merge(feature_list(table, "history"));
    if (!table.contains("only")) {
      for (std::size_t i = 0; i < schema_.attributes.size(); ++i)
        matched.insert({.attribute = static_cast<std::uint16_t>(i)});
    }
    for (const Feature ignored : feature_list(table, "ignore")) matched.erase(ignored);

    std::map<Feature, Tolerance> tolerances;
    for (const Feature feature : matched) tolerances[feature].feature = feature;
    loosen(table, "deviation", tolerances);
    loosen(table, "bins", tolerances);
    Level level;
    for (auto& [feature, tolerance] : tolerances) level.tolerances.push_back(std::move(tolerance));
    if (const toml::node* prior = table.get("prior_weight")) {
      level.prior_weight = number(*prior, "`prior_weight`");
      if (level.prior_weight < 0) fail(*prior, "`prior_weight` cannot be negative");
    }
    return level;
  }

  Levels levels(const toml::table& root, std::string_view key) const {
    const toml::node* node = root.get(key);
    if (node == nullptr) return {};
    if (!node->is_array_of_tables()) fail(*node, fmt::format("start each level with [[{}]], in double brackets", key));
    if (node->as_array()->size() > Chain::most_levels)
      fail(*node, fmt::format("there are more than {} levels", Chain::most_levels));
    Levels levels{.derived = false};
    for (const toml::node& table : *node->as_array()) levels.levels.push_back(level(*table.as_table()));
    return levels;
  }

  const fs::path& path_;
  const Schema& schema_;
  std::map<std::string, Feature, std::less<>> features_;
};

}  // namespace

Chain read_chain(const fs::path& path, const Schema& schema) { return ChainReader(path, schema).read(); }

}  // namespace understudy
