#include "believability/study/results/verdict.hpp"

#include <cmath>
#include <utility>

namespace understudy::results {
namespace {

/// A normal estimate errs to one side by less than this many standard errors 4 times in 5.
constexpr double bad_luck = 0.8416;

/// The verdict that holds even if the estimate moves by `slack` either way.
Verdict verdict_within(const Difference& difference, double margin, double slack) {
  if (!difference.spread) return Verdict::inconclusive;
  const Interval narrow = *difference.interval(pass_level);
  if (narrow.low - slack > -margin && (difference.humans || narrow.high + slack < margin)) return Verdict::pass;
  return difference.interval(usual_level)->high + slack < 0 ? Verdict::detected : Verdict::inconclusive;
}

std::optional<std::pair<double, Verdict>> least_factor(const Difference& difference, double margin, bool clips_too) {
  constexpr double step = 1.02;
  constexpr int steps = 349;  // Up to 1,000 times.
  for (int i = 1; i <= steps; ++i) {
    const double factor = std::pow(step, i);
    const Difference larger = difference.grown(factor, clips_too ? factor : 1);
    const Verdict verdict = verdict_within(larger, margin, bad_luck * std::sqrt(larger.spread->variance()));
    if (verdict != Verdict::inconclusive) return std::pair(factor, verdict);
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  return verdict == Verdict::pass ? "pass" : verdict == Verdict::detected ? "detected" : "inconclusive";
}

Verdict verdict_of(const Difference& difference, double margin) { return verdict_within(difference, margin, 0); }

std::optional<Growth> growth_needed(const Difference& difference, double margin) {
  if (!difference.spread) return std::nullopt;
  const auto both = least_factor(difference, margin, true);
  if (!both) return std::nullopt;
  Growth growth{.towards = both->second, .both = both->first};
  // Past this, it hangs on the clips differing as little as they seem to, which a small study cannot know.
  constexpr double most_trusted = 3;
  const auto alone = least_factor(difference, margin, false);
  if (alone && alone->first <= most_trusted * growth.both) growth.judges_alone = alone->first;
  return growth;
}

}  // namespace understudy::results
