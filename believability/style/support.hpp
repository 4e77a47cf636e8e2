#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/callbacks.hpp"
#include "believability/style/measure.hpp"

namespace understudy {

inline constexpr std::size_t support_resamples = 100;
/// Of more profiles than this, a resample takes about this many, from each cluster by its size.
inline constexpr std::size_t most_resampled = 250;
/// Resampling fewer matches than this would only give the same play back.
inline constexpr std::size_t fewest_resampled_matches = 3;

/// For each cluster, the share of resamples of the matches in which it comes back: clustering those who are left into
/// as many clusters as are left gives one with a Jaccard index over 0.75 with it. None if its members have too few
/// matches, or never met another cluster in a resample.
std::vector<std::optional<double>> cluster_support(const Profiles& profiles, Measure measure,
                                                   std::span<const std::vector<std::size_t>> clusters,
                                                   std::uint64_t seed, const Progress& progress = {});

}  // namespace understudy
