#pragma once

#include <vector>

#include "replay/corrections.hpp"
#include "replay/ranker_examples.hpp"

namespace understudy {

/// What a ranker foresees of its own examples.
struct Foresight {
  std::vector<float> starting;          ///< For each example, the probability that something starts.
  std::vector<std::uint32_t> choosers;  ///< Examples in which a known action started: all, or a sample.
  std::vector<float> choices;           ///< For each of those, each action's probability.
};

/// Adds tables, the best supported first, while the trainer's counts differ from those foreseen by more than chance.
Corrections fit_corrections(const RankerExamples& data, Foresight foresight);

}  // namespace understudy
