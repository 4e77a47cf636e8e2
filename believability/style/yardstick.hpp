#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "believability/style/similarity.hpp"

namespace understudy {

inline constexpr std::size_t yardstick_draws = 40;

/// A mean over some comparisons.
struct Likeness {
  double similarity = 0;
  double distance = 0;
};

/// How like themselves a player is from match to match.
struct SelfLikeness {
  std::size_t matches = 0;  ///< On each side.
  Likeness likeness;
};

/// For each profile; none with only one match. Of a player, it is a random half of their matches against the other
/// half. Of a track, it is the track against each of its player's in other matches.
std::vector<std::optional<SelfLikeness>> self_likenesses(const Profiles& profiles, const Similarities& similarities,
                                                         std::uint64_t seed);

/// Two players' likeness beside that of one of them to themselves. Small samples look less alike than large ones, so
/// both come from the same number of matches.
struct Yardstick {
  std::size_t of = 0;       ///< The profile that is set against itself.
  std::size_t matches = 0;  ///< On each side.
  Likeness self;
  Likeness between;
  double as_close = 0;  ///< The share of draws in which the other player was no further.

  /// Whether the other player's matches could pass for their own.
  bool within() const { return as_close >= 0.1; }
};

/// It is of one who has two matches or more: not of a clone if there is a choice, and then of the one with more, or
/// else of `first`. None if neither has two.
std::optional<Yardstick> yardstick_for(const Profiles& profiles, Measure measure, std::size_t first, std::size_t second,
                                       std::uint64_t seed);

}  // namespace understudy
