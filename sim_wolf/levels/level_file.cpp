#include "sim_wolf/levels/level_file.hpp"

#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "sim_wolf/rules/level.hpp"

namespace understudy::wolf {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(blanks);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

/// Two slashes start a comment at the start of a line or after a blank; elsewhere they are two guns.
std::string_view uncommented(std::string_view text) {
  for (std::size_t at = text.find("//"); at != std::string_view::npos; at = text.find("//", at + 1)) {
    if (at == 0 || blanks.find(text[at - 1]) != std::string_view::npos) return text.substr(0, at);
  }
  return text;
}

}  // namespace

const LevelFile::Line* LevelFile::Section::find(std::string_view key) const {
  const auto found = std::ranges::find(settings, key, &Line::key);
  return found == settings.end() ? nullptr : &*found;
}

LevelFile::LevelFile(std::string_view text, std::string_view name) : name_(name) {
  if (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(whole.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    if (!is_utf8(whole) || whole.find('\0') != std::string_view::npos)
      fail(number, "this is not text in UTF-8; save the level as UTF-8");
    const Line line{number, static_cast<int>(whole.find_first_not_of(blanks)), trimmed(uncommented(whole))};
    if (line.text.empty()) continue;
    if (head_.settings.empty() && !lower_case(line.text).starts_with("version")) {
      fail(number, "a level begins with `version = 1`, and a comment with //");
    }
    if (line.text.front() == '[') {
      read_heading(line);
    } else if (is_in_map_) {
      read_row(line);
    } else {
      read_setting(line);
    }
  }
  if (rows_.empty()) fail(std::max(1, map_line_), "the level has no map; put its rows under the heading [map]");
}

void LevelFile::read_heading(const Line& line) {
  const std::string heading = lower_case(trimmed(line.text.substr(1, line.text.size() - 2)));
  const std::string_view letter = heading.starts_with("room") ? trimmed(std::string_view(heading).substr(4)) : "";
  is_in_map_ = heading == "map";
  if (!line.text.ends_with(']') || (!is_in_map_ && letter.size() != 1)) {
    fail(line.number, "a heading is [map], or a room's letter as in [room a]");
  }
  if (is_in_map_) {
    if (map_line_ != 0) fail(line.number, fmt::format("there is a map already, at line {}", map_line_));
    map_line_ = line.number;
    return;
  }
  if (const auto twin = std::ranges::find(rooms_, letter[0], &Section::letter); twin != rooms_.end()) {
    fail(line.number, fmt::format("[room {}] is at line {} already", letter, twin->line));
  }
  rooms_.push_back({line.number, letter[0]});
}

void LevelFile::read_setting(Line line) {
  static const std::vector<std::string> head_keys{"version", "name", "par", "facing", "patrol"};
  static const std::vector<std::string> room_keys{"name", "light", "acoustics", "guards", "patrolling"};
  const std::vector<std::string>& keys = rooms_.empty() ? head_keys : room_keys;
  Section& section = rooms_.empty() ? head_ : rooms_.back();

  const std::size_t equals = line.text.find('=');
  line.key = lower_case(trimmed(line.text.substr(0, equals)));
  if (equals == std::string_view::npos || std::ranges::find(keys, line.key) == keys.end()) {
    fail(line.number,
         fmt::format("expected a heading such as [map], or `KEY = VALUE` where KEY is {}; a comment begins "
                     "with //",
                     listed(keys, "or")));
  }
  line.text = trimmed(line.text.substr(equals + 1));
  if (line.text.size() > 1 && line.text.starts_with('"') && line.text.ends_with('"')) {
    line.text = line.text.substr(1, line.text.size() - 2);
  }
  if (line.text.empty()) fail(line.number, fmt::format("`{}` has no value", line.key));
  if (line.key == "version" && line.text != "1") fail(line.number, "this Understudy reads `version = 1` of levels");
  if (const Line* twin = section.find(line.key); twin != nullptr && line.key != "patrol") {
    fail(line.number, fmt::format("`{}` is set already, at line {}", line.key, twin->number));
  }
  section.settings.push_back(std::move(line));
}

void LevelFile::read_row(const Line& line) {
  rows_.push_back(line);
  const int length = static_cast<int>(line.text.size());
  for (int x = 0; x < length; ++x) {
    if (line.text[x] > ' ' && line.text[x] <= '~') continue;
    fail({x, height() - 1},
         "a row of the map has only ASCII marks, and no blanks; floor is `.`, and settings go above [map] or under a "
         "room's heading");
  }
  if (length > most_tiles_across || height() > most_tiles_across) {
    fail(line.number, fmt::format("a map has at most {0} rows of {0} tiles", most_tiles_across));
  }
  if (length != width()) {
    fail(line.number, fmt::format("this row has {}, and the first has {}; make all rows equally long",
                                  counted(length, "tile"), width()));
  }
}

int LevelFile::number(const Section& section, std::string_view key, int low, int high, int otherwise) const {
  const Line* line = section.find(key);
  if (line == nullptr) return otherwise;
  int value = 0;
  const char* last = line->text.data() + line->text.size();
  const auto [end, error] = std::from_chars(line->text.data(), last, value);
  if (error != std::errc{} || end != last || value < low || value > high) {
    fail(line->number, fmt::format("`{}` must be a whole number from {} to {}", key, low, high));
  }
  return value;
}

void LevelFile::fail(int line, std::string_view cause) const { throw Error("{}:{}: {}", name_, line, cause); }

void LevelFile::fail(Cell cell, std::string_view cause) const {
  throw Error("{}:{}:{}: {}", name_, rows_[cell.y].number, rows_[cell.y].indent + cell.x + 1, cause);
}

}  // namespace understudy::wolf
