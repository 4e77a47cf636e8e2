#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "capture/acting_graph.hpp"
#include "replay/ranker_input.hpp"

namespace understudy {

/// A second opinion on when the trainers' longest holds end, counted by the one attribute that tells it best.
///
/// Long holds are few and alike, such as the wait for a fallen opponent. The ranker puts them down to all that they
/// have in common, and would stand for seconds wherever some of that recurs.
class LongHolds {
 public:
  LongHolds() = default;
  explicit LongHolds(const ActingGraph& graph);

  /// The ranker's probability that something starts after `held` frames, tempered if that hold is a long one.
  double temper(double probability, double held, Situation situation) const {
    if (held < shortest_ || rates_.empty()) return probability;
    return (probability + rates_[input_.bin(situation[input_.feature().attribute])]) / 2;
  }

 private:
  std::uint32_t shortest_ = std::numeric_limits<std::uint32_t>::max();
  RankerInput input_;
  std::vector<double> rates_;  ///< Of ending in one frame, for each of the input's bins.
};

}  // namespace understudy
