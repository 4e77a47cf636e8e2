#include "believability/study/results/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "believability/study/results/simulation.hpp"

namespace understudy::results {
namespace {

/// With fewer judges, or clips of the kind, the votes say next to nothing of how much those differ.
constexpr std::size_t least_judges = 5;
constexpr std::size_t least_clips = 6;

/// The variance of one vote. Half a vote is added to each answer, as unanimous votes would have none.
double vote_variance(const Share& share) {
  const double p = (static_cast<double>(share.human) + 0.5) / static_cast<double>(share.votes + 1);
  return p * (1 - p);
}

/// Judges and clips are taken to differ at least as much as a plan assumes: few votes often show no difference at all.
Difference with_floors(Difference difference) {
  const Effects assumed;
  // A vote's variance is also the slope that turns log-odds into a share.
  const double own = vote_variance(difference.group);
  const double theirs = difference.humans ? vote_variance(*difference.humans) : 0;
  double by_vote = own / static_cast<double>(difference.group.votes);
  double slopes_by_clip = own * own / static_cast<double>(difference.group.clips);
  if (difference.humans) {
    by_vote += theirs / static_cast<double>(difference.humans->votes);
    slopes_by_clip += theirs * theirs / static_cast<double>(difference.humans->clips);
  }
  Spread& spread = *difference.spread;
  const double slopes_by_judge = (own * own + theirs * theirs - own * theirs) / spread.judges;
  spread.by_vote = std::max(spread.by_vote, by_vote);
  spread.by_judge = std::max(spread.by_judge, spread.by_vote + assumed.judge * assumed.judge * slopes_by_judge);
  spread.by_clip = std::max(spread.by_clip, spread.by_vote + assumed.clip * assumed.clip * slopes_by_clip);
  if (!difference.humans) difference.group.spread = spread;
  return difference;
}

/// The verdict that 4 in 5 studies would get whose estimates scatter normally about this one.
Verdict likely_verdict(const Difference& difference, double margin) {
  constexpr double most_misses = 0.2;
  const double error = std::sqrt(difference.spread->variance());
  const auto beyond = [&](double room) { return std::erfc(room / error / std::numbers::sqrt2) / 2; };
  const Interval narrow = *difference.interval(pass_level);
  const double misses = beyond(narrow.low + margin) + (difference.humans ? 0 : beyond(margin - narrow.high));
  if (misses <= most_misses) return Verdict::pass;
  return beyond(-difference.interval(usual_level)->high) <= most_misses ? Verdict::detected : Verdict::inconclusive;
}

std::optional<std::pair<double, Verdict>> least_factor(const Difference& difference, double margin, bool clips_too) {
  constexpr double step = 1.02;
  constexpr int steps = 349;  // Up to 1,000 times.
  for (int i = 1; i <= steps; ++i) {
    const double factor = std::pow(step, i);
    const Difference larger = difference.grown(factor, clips_too ? factor : 1);
    const Verdict verdict = likely_verdict(larger, margin);
    if (verdict != Verdict::inconclusive) return std::pair(factor, verdict);
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  return verdict == Verdict::pass ? "pass" : verdict == Verdict::detected ? "detected" : "inconclusive";
}

Verdict verdict_of(const Difference& difference, double margin) {
  if (!difference.spread) return Verdict::inconclusive;
  const Interval narrow = *difference.interval(pass_level);
  if (narrow.low > -margin && (difference.humans || narrow.high < margin)) return Verdict::pass;
  return difference.interval(usual_level)->high < 0 ? Verdict::detected : Verdict::inconclusive;
}

std::optional<Growth> growth_needed(const Difference& difference, double margin) {
  if (!difference.spread) return std::nullopt;
  const Difference cautious = with_floors(difference);
  const auto both = least_factor(cautious, margin, true);
  if (!both) return std::nullopt;
  Growth growth{.towards = both->second, .both = both->first};
  growth.rough = difference.group.judges < least_judges || difference.group.clips < least_clips;
  if (growth.rough) return growth;
  // Past this, it hangs on the clips differing as little as they seem to, which a small study cannot know.
  constexpr double most_trusted = 3;
  const auto alone = least_factor(cautious, margin, false);
  if (alone && alone->second == growth.towards && alone->first <= most_trusted * growth.both)
    growth.judges_alone = alone->first;
  return growth;
}

}  // namespace understudy::results
