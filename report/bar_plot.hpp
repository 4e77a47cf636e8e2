#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "report/svg.hpp"

namespace understudy {

/// Two series of shares as pairs of upright bars, the first solid and the second pale with an outline. Two such plots
/// fit side by side on a page.
struct BarPlot {
  struct Series {
    std::string name;
    std::string_view colour = palette::ink;
  };
  struct Pair {
    std::string label;
    std::array<std::optional<double>, 2> shares;  ///< From 0 to 1.
    bool marked = false;                          ///< Shaded, with a bold label.
  };

  std::string title;
  std::string axis_name;
  std::array<Series, 2> series;
  std::vector<Pair> pairs;  ///< At least one.
  /// If not empty, the plot is a histogram: each label stands where its pair begins, and this where the last ends.
  std::string end_label;
};

Drawing draw(const BarPlot& plot);

}  // namespace understudy
