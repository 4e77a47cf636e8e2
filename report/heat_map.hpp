#pragma once

#include <string>
#include <vector>

#include "report/items.hpp"

namespace understudy {

/// Past this many items a heat map has no room for their labels.
inline constexpr std::size_t most_heat_map_labels = 48;

/// A square table of numbers, darker where higher, with a frame around each group.
struct HeatMap {
  std::vector<Item> items;     ///< Its rows, and its columns. At least one.
  std::vector<double> values;  ///< Row after row.
  std::string value_name;
  std::string group_noun;  ///< Stands before a group's name.
  std::vector<LegendEntry> legend;
  std::vector<double> details;  ///< If not empty, a second number for each cell, shown when it is pointed at.
  std::string detail_name;
};

Drawing draw(const HeatMap& map);

}  // namespace understudy
