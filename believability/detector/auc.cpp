#include "believability/detector/auc.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/random.hpp"

namespace understudy {
namespace {

constexpr std::size_t unit_resamples = 1000;

std::vector<ScoredPassage> by_score(std::span<const ScoredPassage> passages) {
  std::vector<ScoredPassage> sorted(passages.begin(), passages.end());
  std::ranges::sort(sorted, {}, &ScoredPassage::score);
  return sorted;
}

std::size_t unit_count(std::span<const ScoredPassage> passages) {
  return std::ranges::max(passages, {}, &ScoredPassage::unit).unit + 1;
}

/// Each unit counts `times[unit]` times.
double weighted_auc(std::span<const ScoredPassage> sorted, std::span<const double> times) {
  double wins = 0;
  double suspects = 0;
  double references = 0;
  for (std::size_t i = 0; i < sorted.size();) {
    std::array<double, 2> tied{};
    const double score = sorted[i].score;
    do {
      tied[sorted[i].is_suspect ? 1 : 0] += times[sorted[i].unit];
    } while (++i < sorted.size() && sorted[i].score == score);
    wins += tied[1] * (references + tied[0] / 2);
    references += tied[0];
    suspects += tied[1];
  }
  return wins / (suspects * references);
}

/// The 97.5th percentile of Student's t over the normal's, by the Cornish-Fisher series.
double small_sample_factor(double degrees) { return 1 + 1.2104 / degrees + 1.4401 / (degrees * degrees); }

}  // namespace

double auc_of(std::span<const ScoredPassage> passages) {
  return weighted_auc(by_score(passages), std::vector<double>(unit_count(passages), 1));
}

AucEstimate estimate_auc(std::span<const ScoredPassage> passages, std::uint64_t seed) {
  const std::vector<ScoredPassage> sorted = by_score(passages);
  std::vector<double> times(unit_count(passages), 1);
  const double auc = weighted_auc(sorted, times);

  // Units with only reference play, only suspects' play and both are drawn apart, so that no side comes out empty.
  std::vector<std::size_t> sides(times.size());
  for (const ScoredPassage& passage : passages) sides[passage.unit] |= passage.is_suspect ? 2 : 1;
  std::array<std::vector<std::size_t>, 4> strata;
  for (std::size_t unit = 0; unit < sides.size(); ++unit) strata[sides[unit]].push_back(unit);

  Random random(seed);
  std::vector<double> resampled(unit_resamples);
  for (double& value : resampled) {
    std::ranges::fill(times, 0);
    for (const std::vector<std::size_t>& stratum : std::span(strata).subspan(1)) {
      for (std::size_t i = 0; i < stratum.size(); ++i) ++times[stratum[random.below(stratum.size())]];
    }
    value = weighted_auc(sorted, times);
  }
  std::ranges::sort(resampled);

  // Resampling fixed scores misses that each unit also trained the models that scored the others. Where the sides do
  // not differ, that doubles the variance.
  const auto units = static_cast<double>(std::min(strata[1].size(), strata[2].size()) + strata[3].size());
  const double widening = std::numbers::sqrt2 * std::sqrt(units / (units - 1)) * small_sample_factor(units - 1);
  // A few units that happen to separate perfectly do not show that all would.
  const double least = 1 / (2 * units);
  const double below = std::max(widening * (auc - resampled[unit_resamples / 40]), least);
  const double above = std::max(widening * (resampled[unit_resamples - 1 - unit_resamples / 40] - auc), least);
  return {auc, std::max(0.0, auc - below), std::min(1.0, auc + above)};
}

}  // namespace understudy
