#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "capture/schema.hpp"

namespace understudy {

/// What one level of the chain found.
struct LevelMatch {
  std::size_t cases = 0;  ///< That match, and could be played now.
  double share = 0;       ///< Of the levels' blended answer.
};

/// An action that a clone might start.
struct Candidate {
  ActionId action = 0;
  double probability = 0;           ///< What the clone draws by, given that something starts.
  double by_cases = 0;              ///< Its share of the blended levels, by demonstrated counts alone.
  std::optional<double> by_ranker;  ///< What the ranker gives it, if the chain has one.
  double weight = 1;                ///< The mean learned weight of its matching cases.
};

/// Why a clone would do what it does in one frame.
struct Explanation {
  double start_probability = 1;
  /// As in Chain::action, strictest first, and then the one that matches everything.
  std::vector<LevelMatch> levels;
  std::size_t matched = 0;            ///< The strictest of those with a case.
  std::vector<Candidate> candidates;  ///< Likeliest first.
};

}  // namespace understudy
