#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "report/svg.hpp"

namespace understudy {

/// Places `count` points so that the distances between them are as near to `distance` as a plane allows, at any scale
/// and with their longest extent along x. Throws Error if Graphviz's neato is missing or fails.
std::vector<PlotPoint> neato_layout(std::size_t count, const std::function<double(std::size_t, std::size_t)>& distance);

}  // namespace understudy
