#pragma once

#include <string>
#include <vector>

#include "report/svg.hpp"

namespace understudy {

/// The share of positives above each threshold, against that of negatives. It is as tall as a BarPlot.
struct RocPlot {
  std::vector<double> positives;  ///< Scores, in any order. At least one of each.
  std::vector<double> negatives;
  std::string hits_name;
  std::string false_alarms_name;
};

Drawing draw(RocPlot plot);

}  // namespace understudy
