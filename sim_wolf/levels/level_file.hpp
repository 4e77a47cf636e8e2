#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim_wolf/rules/geometry.hpp"

namespace understudy::wolf {

/// A level's text, cut into its sections and their lines. It points into the text.
class LevelFile {
 public:
  struct Line {
    int number = 0;
    int indent = 0;
    std::string_view text;  ///< Trimmed, and without its comment. Of a setting, just the value.
    std::string key;
  };

  struct Section {
    int line = 0;
    char letter = 0;  ///< Of a room.
    std::vector<Line> settings;

    const Line* find(std::string_view key) const;
  };

  /// Throws Error at a line that is neither a heading, a setting of its section nor a row of a rectangular map.
  LevelFile(std::string_view text, std::string_view name);

  const Section& head() const { return head_; }
  const std::vector<Section>& rooms() const { return rooms_; }
  int map_line() const { return map_line_; }
  int width() const { return static_cast<int>(rows_.front().text.size()); }
  int height() const { return static_cast<int>(rows_.size()); }
  char mark(Cell cell) const { return rows_[cell.y].text[cell.x]; }

  /// `otherwise` if the section does not set it. Throws Error unless it is a whole number from `low` to `high`.
  int number(const Section& section, std::string_view key, int low, int high, int otherwise) const;

  [[noreturn]] void fail(int line, std::string_view cause) const;
  [[noreturn]] void fail(Cell cell, std::string_view cause) const;

 private:
  void read_heading(const Line& line);
  void read_setting(Line line);
  void read_row(const Line& line);

  std::string name_;
  Section head_;
  std::vector<Section> rooms_;
  int map_line_ = 0;
  bool is_in_map_ = false;
  std::vector<Line> rows_;
};

}  // namespace understudy::wolf
