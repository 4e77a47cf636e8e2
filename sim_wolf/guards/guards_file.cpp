#include "sim_wolf/guards/guards_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <sstream>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy::embedded {
std::string_view hgnn_file();
std::string_view gagnn_file();
}  // namespace understudy::embedded

namespace understudy::wolf {
namespace {

constexpr int guards_format_version = 1;
constexpr std::size_t most_guard_rows = 100;
constexpr std::uintmax_t most_guards_bytes = 1 << 16;

using FourWords = std::array<std::string_view, 4>;
constexpr FourWords weapon_words{"knife", "pistol", "submachine_gun", "machine_gun"};
constexpr FourWords behaviour_words{"retreat", "strafe", "stand", "advance"};

class GuardsReader {
 public:
  explicit GuardsReader(GuardsFile& file) : file_(file), stream_(file.text) {}

  void read() {
    const Json root = parsed();
    if (!root.is_object() || !root.contains("format_version")) {
      fail(1, "is not a guards file, as it has no \"format_version\"; `understudy guards hgnn --out FILE` writes one");
    }
    const Object& top = objects_.front();
    if (root["format_version"] != guards_format_version) {
      fail(top, "format_version", fmt::format("this Understudy reads \"format_version\": {}", guards_format_version));
    }
    allow_only(top, {"format_version", "about", "made", "table"});
    if (root.contains("about")) {
      if (!root["about"].is_string()) fail(top, "about", "\"about\" must be text in quotes");
      file_.about = root["about"].get<std::string>();
    }
    const Json& table = field(root, top, "table");
    if (!table.is_array() || table.empty() || table.size() > most_guard_rows) {
      fail(top, "table", fmt::format("\"table\" must be a list of 1 to {} rows", most_guard_rows));
    }
    for (std::size_t i = 0; i < table.size(); ++i) add_row(table[i], objects_[rows_[i]]);
  }

 private:
  using Json = nlohmann::json;

  /// Where a JSON object and its keys stand.
  struct Object {
    std::size_t line = 0;
    std::map<std::string, std::size_t> keys;
  };

  [[noreturn]] void fail(std::size_t line, std::string_view message) const {
    throw Error("{}:{}: {}", file_.source, line, message);
  }
  [[noreturn]] void fail(const Object& object, const std::string& key, std::string_view message) const {
    fail(object.keys.at(key), message);
  }

  /// Of the last character that the parser took, spaces aside.
  std::size_t current_line() {
    const std::streamoff taken = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    std::string_view before = std::string_view(file_.text).substr(0, static_cast<std::size_t>(taken));
    before = before.substr(0, before.find_last_not_of(" \t\r\n") + 1);
    return 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'));
  }

  void note(int depth, Json::parse_event_t event, const Json& value) {
    using Event = Json::parse_event_t;
    if (depth > 8) fail(current_line(), "is nested too deeply for a guards file");
    if (depth == 2 && in_table_ && (event == Event::value || event == Event::array_start)) {
      fail(current_line(), "the table is a list in [ ] of rows, each in { }");
    }
    if (event == Event::object_start) {
      if (depth == 2 && in_table_) rows_.push_back(objects_.size());
      open_.push_back(objects_.size());
      objects_.push_back({.line = current_line()});
    } else if (event == Event::object_end) {
      open_.pop_back();
    } else if (event == Event::key) {
      if (depth == 1) in_table_ = value == "table";
      if (!objects_[open_.back()].keys.emplace(value.get<std::string>(), current_line()).second) {
        fail(current_line(), fmt::format("{} is given twice", value.dump()));
      }
    }
  }

  Json parsed() {
    if (file_.text.find('\0') != std::string::npos) {
      fail(1, "is UTF-16 or binary; a guards file is JSON in UTF-8");
    }
    const auto listener = [this](int depth, Json::parse_event_t event, const Json& value) {
      note(depth, event, value);
      return true;
    };
    try {
      return Json::parse(stream_, listener, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
      std::string_view reason = error.what();
      const std::size_t dash = reason.find(" - ");
      reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find(' ') + 1);
      fail(current_line(),
           fmt::format("is not JSON in UTF-8: {}; check the commas and quotes here and on the line above",
                       reason.substr(0, reason.find("; last read"))));
    }
  }

  void allow_only(const Object& object, const std::vector<std::string>& keys) const {
    for (const auto& [key, line] : object.keys) {
      if (std::ranges::find(keys, key) != keys.end()) continue;
      fail(line, fmt::format("\"{}\" means nothing here; expected {}", key, listed(keys, "or")));
    }
  }

  const Json& field(const Json& values, const Object& object, const std::string& key) const {
    if (!values.contains(key)) fail(object.line, fmt::format("\"{}\" is missing", key));
    return values[key];
  }

  int number(const Json& row, const Object& object, const std::string& key, int low, int high) const {
    const Json& value = field(row, object, key);
    const double given = value.is_number() ? value.get<double>() : -1;
    if (given < low || given > high || given != std::floor(given)) {
      fail(object, key,
           fmt::format("\"{}\" must be a whole number from {} to {}, not {}", key, low, high, value.dump()));
    }
    return static_cast<int>(given);
  }

  template <class Enum>
  Enum choice(const Json& row, const Object& object, const std::string& key, const FourWords& words) const {
    const Json& value = field(row, object, key);
    const std::string given = value.is_string() ? lower_case(value.get<std::string>()) : "";
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (given == words[i]) return static_cast<Enum>(i);
    }
    const std::vector<std::string> choices(words.begin(), words.end());
    fail(object, key, fmt::format("\"{}\" must be {}, not {}", key, listed(choices, "or"), value.dump()));
  }

  void add_row(const Json& values, const Object& object) {
    allow_only(object, {"own_health", "player_health", "weapon", "ammunition", "behaviour", "note"});
    const GuardRow row{.glimpse = {.own_health = number(values, object, "own_health", 1, full_guard_health),
                                   .player_health = number(values, object, "player_health", 1, full_health),
                                   .weapon = choice<Weapon>(values, object, "weapon", weapon_words),
                                   .ammunition = number(values, object, "ammunition", 0, most_ammunition)},
                       .behaviour = choice<Behaviour>(values, object, "behaviour", behaviour_words),
                       .line = object.line};
    for (const GuardRow& other : file_.rows) {
      if (Policy::place_of(other.glimpse) != Policy::place_of(row.glimpse) || other.behaviour == row.behaviour)
        continue;
      const std::string why =
          fmt::format(", as a guard judges the player's health and ammunition to the nearest {}", Policy::grain);
      fail(row.line, fmt::format("this row says {} and line {} says {} for the same inputs{}; change or remove one",
                                 word_for(row.behaviour), other.line, word_for(other.behaviour),
                                 other.glimpse == row.glimpse ? "" : why));
    }
    file_.rows.push_back(row);
  }

  GuardsFile& file_;
  std::istringstream stream_;
  std::vector<Object> objects_;
  std::vector<std::size_t> open_;  ///< These index `objects_`.
  std::vector<std::size_t> rows_;
  bool in_table_ = false;
};

}  // namespace

std::string_view word_for(Weapon weapon) { return weapon_words[static_cast<std::size_t>(weapon)]; }
std::string_view word_for(Behaviour behaviour) { return behaviour_words[static_cast<std::size_t>(behaviour)]; }

GuardsFile parse_guards_file(std::string text, const fs::path& source) {
  GuardsFile file{.name = source.stem().string(), .source = source.string(), .text = std::move(text)};
  GuardsReader(file).read();
  return file;
}

GuardsFile read_guards_file(const fs::path& path) {
  return parse_guards_file(read_file(path, most_guards_bytes), path);
}

GuardsFile find_guards_file(const std::string& who) {
  if (who == "hgnn") return parse_guards_file(std::string(embedded::hgnn_file()), who);
  if (who == "gagnn") return parse_guards_file(std::string(embedded::gagnn_file()), who);
  std::error_code ignored;
  if (!fs::exists(who, ignored)) throw Error("there is no table \"{}\"; choose hgnn, gagnn or a guards file", who);
  return read_guards_file(who);
}

std::string guards_file_text(std::string_view about, std::string_view made, std::span<const GuardRow> rows) {
  const std::string quoted = nlohmann::json(about).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  std::string text = fmt::format("{{\n  \"format_version\": {},\n  \"about\": {},\n  \"made\": {},\n  \"table\": [\n",
                                 guards_format_version, quoted, made);
  for (const GuardRow& row : rows) {
    text += fmt::format(
        R"(    {{"own_health": {:2}, "player_health": {:3}, "weapon": {:17} "ammunition": {:3}, "behaviour": "{}"}}{})",
        row.glimpse.own_health, row.glimpse.player_health, fmt::format("\"{}\",", word_for(row.glimpse.weapon)),
        row.glimpse.ammunition, word_for(row.behaviour), &row == &rows.back() ? "\n" : ",\n");
  }
  return text + "  ]\n}\n";
}

}  // namespace understudy::wolf
