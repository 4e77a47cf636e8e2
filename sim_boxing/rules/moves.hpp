#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace understudy::boxing {

/// What a boxer's body is doing.
enum class Move : std::uint8_t {
  ready,
  jab,
  cross,
  hook,
  uppercut,
  body_jab,
  body_cross,
  body_hook,
  body_uppercut,
  block_high,
  block_low,
  lean,
  duck,
  hit_high,
  hit_low,
  stunned,
  down,
  waiting,  ///< For a count, the next round or the verdict.
};

/// How far along a punch is. It ends in `recovery` if it met the opponent, and otherwise in `missed`.
enum class Phase : std::uint8_t { none, wind_up, active, recovery, missed };

struct Punch {
  int wind_up;   ///< Frames before it can land.
  int recovery;  ///< Frames after a block. Half as many if it lands, and `overreach` more if it misses.
  int reach;     ///< Millimetres between the boxers' centres when it lands.
  int width;     ///< Millimetres to either side of its line.
  int damage;    ///< Out of `full`.
  int cost;      ///< Stamina, out of `full`.
  int reel;      ///< Frames for which a hit stops the opponent; a block, for half as many.
};

inline constexpr int frames_per_second = 60;
/// All of a boxer's health or stamina.
inline constexpr int full = 1000;
inline constexpr int active_frames = 3;
inline constexpr int overreach = 12;
/// Millimetres that a boxer steps in with each frame of a wind-up.
inline constexpr int lunge_speed = 6;

/// In the order of Move.
inline constexpr std::array<Punch, 8> punches{{
    {16, 14, 1200, 160, 18, 60, 12},
    {22, 18, 1100, 100, 40, 95, 20},
    {26, 20, 940, 280, 66, 110, 24},
    {31, 24, 820, 100, 88, 130, 28},
    {18, 16, 1130, 160, 15, 60, 12},
    {24, 20, 1050, 100, 33, 95, 20},
    {27, 20, 920, 280, 52, 110, 24},
    {31, 24, 820, 100, 70, 130, 28},
}};

constexpr bool is_punch(Move move) { return move >= Move::jab && move <= Move::body_uppercut; }
constexpr bool is_body_punch(Move move) { return move >= Move::body_jab && move <= Move::body_uppercut; }
constexpr bool is_block(Move move) { return move == Move::block_high || move == Move::block_low; }
constexpr bool is_dodge(Move move) { return move == Move::lean || move == Move::duck; }
constexpr bool is_reeling(Move move) { return move >= Move::hit_high && move <= Move::stunned; }
constexpr bool is_halted(Move move) { return move == Move::down || move == Move::waiting; }

constexpr const Punch& punch_of(Move punch) { return punches[static_cast<std::size_t>(punch) - 1]; }
/// The same punch, aimed at the head or at the body.
constexpr Move to_head(Move punch) { return static_cast<Move>((static_cast<int>(punch) - 1) % 4 + 1); }
constexpr Move to_body(Move punch) { return static_cast<Move>(static_cast<int>(to_head(punch)) + 4); }

/// The greatest distance, in centimetres, from which a punch begun now reaches an opponent who stands still.
constexpr int range_of(Move punch) { return (punch_of(punch).reach + punch_of(punch).wind_up * lunge_speed) / 10; }

}  // namespace understudy::boxing
