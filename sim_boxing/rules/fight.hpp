#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "capture/take.hpp"
#include "sim_boxing/rules/blow.hpp"
#include "sim_boxing/rules/boxer.hpp"

namespace understudy::boxing {

/// Frames for each number of the referee's count.
inline constexpr int count_frames = 36;
/// Frames that a boxer takes to fall, and to get up.
inline constexpr int fall_frames = 36;
/// The knockdown that ends a match.
inline constexpr int last_knockdown = 3;

struct Format {
  int rounds = 3;
  int round_seconds = 45;
};

/// What the judges hold on one boxer.
struct Card {
  int points = 0;        ///< From finished rounds.
  int knockdowns = 0;    ///< Suffered.
  int round_damage = 0;  ///< Dealt.
  int round_knockdowns = 0;
};

/// The whole state of a match, as a plain value.
struct Fight {
  enum class Stage : std::uint8_t { boxing, count, interval, verdict, over };

  Format format;
  std::array<Boxer, 2> boxers;
  std::array<Card, 2> cards;
  std::array<Blow, 2> blows;  ///< Thrown by each seat in the last step.
  Stage stage = Stage::boxing;
  int pause = 0;  ///< Frames left of a count, an interval or the verdict.
  int round = 1;
  int clock = 0;  ///< Frames left in the round. It stops for a count.
};

Fight start_fight(const Format& format, std::uint64_t seed);
void step(Fight& fight, const std::array<Pad, 2>& pads);

/// Who has won and how. Meaningful from the verdict on.
Outcome verdict_of(const Fight& fight);
std::uint64_t hash_of(const Fight& fight);

}  // namespace understudy::boxing
