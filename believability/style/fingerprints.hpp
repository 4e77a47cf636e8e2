#pragma once

#include <array>
#include <optional>
#include <vector>

#include "believability/style/profiles.hpp"

namespace understudy {

/// With fewer angles than this, five seconds of moving, a profile gets no fingerprint.
inline constexpr std::uint64_t fewest_angles = 40;

struct Fingerprint {
  std::uint64_t angles = 0;
  std::array<double, angle_bins> shares{};
  std::array<double, 2> components{};  ///< Along the first two principal axes, from the mean.
};

/// One of the two movement fingerprints, of everyone.
struct Fingerprints {
  std::vector<std::optional<Fingerprint>> of;  ///< For each of Profiles::compared.
  std::array<double, 2> explained{};           ///< Each axis's share of the variance.
};

/// Each profile counts equally. An axis points the way of its largest weight.
Fingerprints fingerprints_of(const Profiles& profiles, AngleCounts Movement::*angles);

}  // namespace understudy
