#pragma once

#include <cstdint>
#include <span>

namespace understudy {

/// A passage as a classifier that never met its unit saw it.
struct ScoredPassage {
  double score = 0;
  bool is_suspect = false;
  std::size_t unit = 0;
};

struct AucEstimate {
  double auc = 0.5;
  double low = 0;  ///< The ends of its 95% interval.
  double high = 1;
};

/// The chance that a suspect's passage scores above a reference passage, a tie counting half. Needs one of each.
double auc_of(std::span<const ScoredPassage> passages);

/// With an interval from resampling whole units, widened for cross-validation. Needs two units on each side.
AucEstimate estimate_auc(std::span<const ScoredPassage> passages, std::uint64_t seed);

}  // namespace understudy
