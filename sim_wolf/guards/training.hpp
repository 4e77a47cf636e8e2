#pragma once

#include <span>

#include "sim_wolf/guards/guards_file.hpp"

namespace understudy::wolf {

/// The paper's bound on the squared error, summed over a table.
inline constexpr double error_goal = 1e-5;

struct TrainedPolicy {
  Policy policy;
  double error = 0;                     ///< Of the network, squared and summed over the rows.
  std::vector<std::size_t> worst_rows;  ///< If the error is not under the goal: the few that it misses most.
};

/// What Policy::halves holds for a network's output: clamped, and snapped if within 0.1 of a whole number.
std::uint8_t halves_of(double output);

/// Trains the 4-10-1 network on the rows, and asks it about every glimpse.
TrainedPolicy train(std::span<const GuardRow> rows);
/// Throws Error, naming the lines, unless the error comes under the goal.
TrainedPolicy train(const GuardsFile& file);

}  // namespace understudy::wolf
