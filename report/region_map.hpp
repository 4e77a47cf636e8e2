#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/svg.hpp"

namespace understudy {

/// A grid of small maps on the same two axes, each of which shows where which of a few ordered classes holds.
struct RegionMap {
  struct Axis {
    std::string name;
    int first = 0;  ///< The values at the middle of its first and last cells.
    int last = 1;
    std::size_t cells = 2;  ///< At least 2.
  };
  /// A dot in a class's colour.
  struct Mark {
    std::size_t map = 0;
    int x = 0;
    int y = 0;
    std::size_t class_index = 0;
    std::string tooltip;
  };

  Axis x;
  Axis y;
  std::vector<std::string> columns;  ///< Headings.
  std::vector<std::string> rows;
  std::vector<std::string> classes;  ///< From 2 to 7, coloured from blue to red.
  /// Row after row of maps. Each has a class for every cell, line after line from the lowest y.
  std::vector<std::vector<std::uint8_t>> maps;
  std::vector<Mark> marks;
};

Drawing draw(const RegionMap& map);

}  // namespace understudy
