#pragma once

#include <optional>
#include <span>
#include <vector>

#include "believability/study/making/footage.hpp"

namespace understudy {

/// A stretch of footage that one clip shows.
struct Cut {
  std::size_t footage = 0;
  double from = 0;  ///< In seconds of its play.
  double seconds = 0;
  int moment = 0;                     ///< The third of the match that its middle is in: 0, 1 or 2.
  std::optional<std::size_t> judged;  ///< Of a pair's clip, an index into the players.
};

/// The cuts of one exhibit.
struct Pick {
  std::vector<Cut> cuts;
  bool practice = false;
};

/// The kind that others are compared with: human or, in a rehearsal, scripted. Throws Error if there is neither, or
/// nobody else.
Kind reference_kind(std::span<const Footage> footage);

/// Cuts that do not overlap, balanced first over kinds, then corners, then moments and players, then matches. A pair's
/// two are as alike as can be in corner, opponent and moment. Empty if the footage has no clip of this length of
/// the reference kind, or none of another.
std::vector<Pick> pick_exhibits(std::span<const Footage> footage, const ClipSettings& settings, std::uint64_t seed);

}  // namespace understudy
