#pragma once

#include <cstddef>
#include <vector>

#include "capture/acting_graph.hpp"

namespace understudy {

/// Where the trainers held each action that they steered, by moving a control within it.
///
/// A clone plays such steering back blind, and so can drift to where nobody held that action. No case says to stop
/// there, and it would hold on for ever.
class KnownGround {
 public:
  KnownGround() = default;
  explicit KnownGround(const ActingGraph& graph);

  /// The least probability that something starts, after `action` was held for `held` frames.
  double least_start(double action, double held, Situation situation) const {
    return held < patience_ || !(action < static_cast<double>(fences_.size())) ? 0 : urge(action, situation);
  }

 private:
  /// Past these values of an attribute, the trainers did only other things.
  struct Fence {
    std::size_t attribute = 0;
    double low = 0;
    double high = 0;
  };

  double urge(double action, Situation situation) const;

  std::vector<std::vector<Fence>> fences_;  ///< For each action.
  double patience_ = 0;                     ///< In frames.
  double leaving_ = 0;                      ///< The probability in one frame.
};

}  // namespace understudy
