#pragma once

#include "base/hash.hpp"
#include "sim_boxing/rules/geometry.hpp"
#include "sim_boxing/rules/moves.hpp"
#include "sim_boxing/rules/pad.hpp"

namespace understudy::boxing {

/// How far a boxer's centre can be from the ring's along either axis, in millimetres.
inline constexpr int ring_limit = 2300;
/// Below this stamina punches wind up more slowly.
inline constexpr int tired = 200;
/// For how many frames a punch pressed too early is remembered.
inline constexpr int buffer_frames = 20;

struct Boxer {
  Vec position;
  Vec facing{unit, 0};
  int forward_speed = 0;  ///< Millimetres a frame.
  int right_speed = 0;

  Move move = Move::ready;
  int frame = 0;  ///< Since the move began.
  int busy = 0;   ///< Frames until another move can begin.

  int wind_up = 0;       ///< Of the punch in progress, in frames.
  int power = 0;         ///< Of the punch in progress, in percent.
  bool touched = false;  ///< The punch in progress has landed or been blocked.

  int health = full;
  int stamina = full;

  unsigned buttons = 0;       ///< Last frame's Pad::punches: only a fresh press throws a punch.
  Move queued = Move::ready;  ///< The punch last pressed.
  int queued_for = 0;         ///< Frames until it is forgotten.
};

Phase phase_of(const Boxer& boxer);

void begin(Boxer& boxer, Move move, int busy = 0);
/// Adds to stamina, or takes from it, within its bounds.
void change_stamina(Boxer& boxer, int amount);

/// Moves one frame on, and begins what the pad asks for if the boxer is free to.
void obey(Boxer& boxer, const Pad& pad);
/// Turns toward `opponent` and takes one frame's step, heedless of what is in the way.
void walk(Boxer& boxer, const Pad& pad, Vec opponent);
/// Keeps both inside the ropes and out of each other.
void make_room(Boxer& first, Boxer& second);

void add_to_hash(Hasher& hasher, const Boxer& boxer);

}  // namespace understudy::boxing
