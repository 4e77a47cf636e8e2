#pragma once

#include <string_view>

#include "believability/study/results/intervals.hpp"

namespace understudy::results {

/// Of every interval that is reported as `low` and `high`, and of the one that detects.
inline constexpr double usual_level = 0.95;
/// Of the interval that must lie inside the margin: two one-sided tests at 5%.
inline constexpr double pass_level = 0.90;

enum class Verdict : std::uint8_t { pass, detected, inconclusive };

std::string_view name_of(Verdict verdict);

/// `margin` is a share. Against humans, being judged more human than they are also passes; against a half it does not.
Verdict verdict_of(const Difference& difference, double margin);

/// How much larger a study must be for a verdict about 4 times in 5, if the difference seen is the true one.
struct Growth {
  Verdict towards = Verdict::pass;
  double both = 1;                     ///< A factor for the judges and the clips alike.
  std::optional<double> judges_alone;  ///< One for the judges, if that would do with the same clips.
  bool rough = false;                  ///< Too few judges or clips to tell whether it would.
};

/// None if there is no interval, or no study up to 1,000 times the size would do.
std::optional<Growth> growth_needed(const Difference& difference, double margin);

}  // namespace understudy::results
