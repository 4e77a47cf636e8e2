#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim_wolf/guards/guards_file.hpp"

// Guards as plain words and numbers, for a report that knows nothing of the game.
namespace understudy::wolf {

struct TextColumn {
  std::string heading;
  bool numeric = false;
  std::vector<std::string> cells;
};

/// Slices through a policy, side by side.
struct PolicySlices {
  struct Axis {
    std::string name;
    int first = 0;
    int last = 0;
    std::size_t cells = 0;
  };
  /// A row of the table, in the slice that is nearest to it.
  struct Mark {
    std::size_t slice = 0;
    int x = 0;
    int y = 0;
    std::size_t class_index = 0;
    std::string text;
  };

  Axis x;
  Axis y;
  std::vector<std::string> columns;
  std::vector<std::string> rows;
  std::vector<std::string> classes;
  std::vector<std::vector<std::uint8_t>> slices;  ///< Row after row; in each, a class for every cell, x fastest.
  std::vector<Mark> marks;
  std::string caption;
};

std::string_view title_of(Weapon weapon);
std::vector<TextColumn> columns_of(std::span<const GuardRow> rows);
PolicySlices slices_of(const Policy& policy, std::span<const GuardRow> rows);
/// From 0, retreat, to 3, advance.
double mean_behaviour(std::span<const GuardRow> rows);

}  // namespace understudy::wolf
