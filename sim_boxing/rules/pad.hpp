#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "capture/track.hpp"
#include "sim_boxing/rules/moves.hpp"

namespace understudy::boxing {

/// One frame's controls. They are relative to the opponent, so they mean the same anywhere in the ring.
struct Pad {
  int advance = 0;       ///< 1 is toward the opponent, -1 away.
  int circle = 0;        ///< 1 is to the boxer's own right, -1 to the left.
  unsigned punches = 0;  ///< The button_of() each punch whose button is down.
  bool body = false;
  bool block = false;
  bool lean = false;
  bool duck = false;
};

constexpr unsigned button_of(Move punch) { return 1U << (static_cast<unsigned>(to_head(punch)) - 1); }

/// The controls that ask for a punch, a block or a dodge.
constexpr Pad pad_for(Move move) {
  return {.punches = is_punch(move) ? button_of(move) : 0,
          .body = is_body_punch(move) || move == Move::block_low,
          .block = is_block(move),
          .lean = move == Move::lean,
          .duck = move == Move::duck};
}

/// The heaviest punch among `buttons`, or else `ready`.
Move punch_among(unsigned buttons, bool body);
/// The block or dodge that the pad asks for, or else `ready`.
Move stance_of(const Pad& pad);
/// A punch comes before a stance, and a stance before footwork.
ActionId action_of(const Pad& pad);

Pad read_pad(Controls controls);
void write_pad(const Pad& pad, std::span<std::int32_t> controls);

std::vector<Control> schema_controls();
std::vector<std::string> schema_actions();

}  // namespace understudy::boxing
