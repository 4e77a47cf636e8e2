#include "base/host/toml_table.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <toml++/toml.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy {

struct TomlTable::View {
  std::string file;
  std::shared_ptr<const toml::table> root;
  const toml::table* table = nullptr;
};

namespace {

std::optional<double> finite_number(const toml::node& node) {
  const std::optional<double> value = node.is_number() ? node.value<double>() : std::nullopt;
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::string> text_in(const toml::node& node) { return node.value_exact<std::string>(); }

template <class T>
std::optional<std::vector<T>> list_in(const toml::node& node, std::optional<T> (*item_in)(const toml::node&)) {
  if (!node.is_array()) return std::nullopt;
  std::vector<T> items;
  for (const toml::node& element : *node.as_array()) {
    std::optional<T> item = item_in(element);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return items;
}

/// What `read` makes of `node`, the value of `key`, which it refuses by giving none.
template <class Read>
auto checked(const TomlTable& owner, const toml::node* node, std::string_view key, std::string_view expected,
             const Read& read) -> decltype(read(*node)) {
  if (node == nullptr) return std::nullopt;
  auto value = read(*node);
  if (!value) owner.fail(key, fmt::format("`{}` must be {}", key, expected));
  return value;
}

}  // namespace

TomlTable::TomlTable(const fs::path& path, std::int64_t version) {
  try {
    const auto root = std::make_shared<const toml::table>(toml::parse(read_file(path, 1 << 20)));
    view_ = std::make_shared<const View>(View{path.string(), root, root.get()});
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}: is not TOML in UTF-8: {}", path.string(), error.source().begin.line, error.description());
  }
  if (has("version") && view_->table->get("version")->value_exact<std::int64_t>() != version) {
    fail("version", fmt::format("this Understudy reads `version = {}` of this file", version));
  }
}

void TomlTable::allow_only(const std::vector<std::string>& keys) const {
  for (const std::string& key : this->keys()) {
    if (std::ranges::find(keys, key) == keys.end()) {
      fail(key, fmt::format("\"{}\" means nothing here; expected {}", key, listed(keys, "or", keys.size())));
    }
  }
}

bool TomlTable::has(std::string_view key) const { return view_->table->contains(key); }

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> keys;
  for (const auto& [key, node] : *view_->table) keys.emplace_back(key.str());
  return keys;
}

std::optional<bool> TomlTable::flag(std::string_view key) const {
  return checked(*this, view_->table->get(key), key, "true or false, without quotes",
                 [](const toml::node& node) { return node.value_exact<bool>(); });
}

std::optional<std::int64_t> TomlTable::integer(std::string_view key, std::int64_t low, std::int64_t high) const {
  return checked(*this, view_->table->get(key), key,
                 fmt::format("a whole number from {} to {}, without quotes", low, high), [&](const toml::node& node) {
                   const auto value = node.is_number() ? node.value<std::int64_t>() : std::nullopt;
                   return value >= low && value <= high ? value : std::nullopt;
                 });
}

std::optional<double> TomlTable::number(std::string_view key, double low, double high) const {
  std::string range = low == std::numeric_limits<double>::lowest() ? "" : fmt::format(" from {}", low);
  if (high != std::numeric_limits<double>::max()) range += fmt::format(" to {}", high);
  return checked(*this, view_->table->get(key), key, fmt::format("a number{}, without quotes", range),
                 [&](const toml::node& node) {
                   const auto value = finite_number(node);
                   return value >= low && value <= high ? value : std::nullopt;
                 });
}

std::optional<std::vector<double>> TomlTable::numbers(std::string_view key) const {
  return checked(*this, view_->table->get(key), key, "a list of numbers, such as [10, 50]",
                 [](const toml::node& node) { return list_in(node, finite_number); });
}

std::optional<std::string> TomlTable::text(std::string_view key) const {
  return checked(*this, view_->table->get(key), key, "text in quotes", text_in);
}

std::optional<std::vector<std::string>> TomlTable::texts(std::string_view key) const {
  return checked(*this, view_->table->get(key), key, R"(a list of texts in quotes, such as ["a", "b"])",
                 [](const toml::node& node) { return list_in(node, text_in); });
}

std::optional<std::string> TomlTable::spelled(std::string_view key) const {
  return checked(*this, view_->table->get(key), key, "text in quotes, a number, true or false",
                 [](const toml::node& node) -> std::optional<std::string> {
                   if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
                   if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
                   if (const auto* flag = node.as_boolean()) return fmt::format("{}", flag->get());
                   return text_in(node);
                 });
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
  return checked(*this, view_->table->get(key), key, "a table, such as { name = ... }",
                 [&](const toml::node& node) -> std::optional<TomlTable> {
                   if (!node.is_table()) return std::nullopt;
                   return TomlTable(std::make_shared<const View>(View{view_->file, view_->root, node.as_table()}));
                 });
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
  std::vector<TomlTable> tables;
  const toml::node* node = view_->table->get(key);
  if (node == nullptr) return tables;
  if (!node->is_array_of_tables()) fail(key, fmt::format("start each of these with [[{}]], in double brackets", key));
  for (const toml::node& element : *node->as_array()) {
    tables.push_back(TomlTable(std::make_shared<const View>(View{view_->file, view_->root, element.as_table()})));
  }
  return tables;
}

void TomlTable::fail(std::string_view key, std::string_view cause) const {
  const toml::node* node = has(key) ? view_->table->get(key) : view_->table;
  throw Error("{}:{}: {}", view_->file, node->source().begin.line, cause);
}

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(std::string(text)),
                              toml::format_flags::allow_multi_line_strings | toml::format_flags::allow_unicode_strings);
  return std::move(out).str();
}

}  // namespace understudy
