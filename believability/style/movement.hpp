#pragma once

#include <array>
#include <cstdint>

#include "capture/track.hpp"

namespace understudy {

inline constexpr std::size_t angle_bins = 20;

/// How often each angle was seen. Positive is from the x axis toward the y axis.
using AngleCounts = std::array<std::uint64_t, angle_bins>;

/// The middle of a bin, in degrees: from -162 to 180, so that ahead, behind and to each side each have a bin.
constexpr int angle_of_bin(std::size_t bin) { return 18 * static_cast<int>(bin) - 162; }

/// Tencé and Buche's two fingerprints, from a look at the player every 125 ms, or at each turn.
struct Movement {
  AngleCounts direction_change{};  ///< From one velocity to the next.
  AngleCounts facing_offset{};     ///< From the facing to the velocity that has just brought the player there.

  Movement& operator+=(const Movement& other);
  auto operator<=>(const Movement&) const = default;
};

/// All zeros without a position in the schema's pose, and the second without a facing. There is no velocity while the
/// player stands still, or across a teleport, a gap in the frames or an unknown position.
Movement movement_of(const Track& track);

}  // namespace understudy
