#pragma once

#include <string>
#include <vector>

#include "report/items.hpp"

namespace understudy {

/// A small bar chart of shares for each item, all with the same bins and scale. A bar's height goes with the square
/// root of its share, so that one full bin does not flatten the rest.
struct Histograms {
  std::vector<Item> items;                  ///< At least one.
  std::vector<std::vector<double>> shares;  ///< For each item, one for each bin, from 0 to 1.
  std::vector<std::string> bins;            ///< Their names.
  std::vector<std::size_t> ticks;           ///< The bins that are named on the axis.
  std::string axis_name;
};

Drawing draw(const Histograms& plot);

}  // namespace understudy
