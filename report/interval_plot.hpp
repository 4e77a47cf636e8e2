#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/items.hpp"

namespace understudy {

/// Estimates on one axis, a row for each, with their error bars. What lies off the axis is drawn at its end.
struct IntervalPlot {
  struct Span {
    double low = 0;
    double high = 0;
  };
  struct Row {
    std::string label;
    Symbol symbol;
    double value = 0;
    std::optional<Span> outer;  ///< A thin bar.
    std::optional<Span> inner;  ///< A thick one.
    std::string note;           ///< At the right.
    bool minor = false;         ///< Drawn smaller, as a part of the row above that is not.
  };

  std::vector<Row> rows;
  Span axis;  ///< Not empty.
  std::string axis_name;
  std::string unit;            ///< Follows each tick's number.
  std::optional<double> line;  ///< Dashed, through all rows.
  std::optional<Span> band;    ///< Shaded, behind all rows.
  std::string band_name;
};

Drawing draw(const IntervalPlot& plot);

}  // namespace understudy
