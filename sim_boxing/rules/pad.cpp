#include "sim_boxing/rules/pad.hpp"

#include <bit>

namespace understudy::boxing {
namespace {

enum Slot : std::uint8_t { advance, circle, jab, cross, hook, uppercut, body, block, lean, duck };

}  // namespace

std::vector<Control> schema_controls() {
  return {{"advance", -1, 1}, {"circle", -1, 1}, {"jab"},   {"cross"}, {"hook"},
          {"uppercut"},       {"body"},          {"block"}, {"lean"},  {"duck"}};
}

std::vector<std::string> schema_actions() {
  // Up to `duck` these are in the order of Move; the footwork is in the order that action_of() counts it.
  return {"idle",      "jab",           "cross",       "hook",         "uppercut",     "body-jab", "body-cross",
          "body-hook", "body-uppercut", "block-high",  "block-low",    "lean",         "duck",     "retreat-left",
          "retreat",   "retreat-right", "circle-left", "circle-right", "advance-left", "advance",  "advance-right"};
}

Move punch_among(unsigned buttons, bool to_the_body) {
  const auto punch = static_cast<Move>(std::bit_width(buttons));
  return to_the_body && is_punch(punch) ? to_body(punch) : punch;
}

Move stance_of(const Pad& pad) {
  if (pad.duck) return Move::duck;
  if (pad.lean) return Move::lean;
  if (pad.block) return pad.body ? Move::block_low : Move::block_high;
  return Move::ready;
}

ActionId action_of(const Pad& pad) {
  const Move move = pad.punches != 0 ? punch_among(pad.punches, pad.body) : stance_of(pad);
  if (move != Move::ready || (pad.advance == 0 && pad.circle == 0)) return static_cast<ActionId>(move);
  constexpr int standing_still = 4;
  const int cell = (pad.advance + 1) * 3 + pad.circle + 1;
  return static_cast<ActionId>(static_cast<int>(Move::duck) + cell + (cell < standing_still ? 1 : 0));
}

Pad read_pad(Controls controls) {
  Pad pad{.advance = controls[advance],
          .circle = controls[circle],
          .body = controls[body] != 0,
          .block = controls[block] != 0,
          .lean = controls[lean] != 0,
          .duck = controls[duck] != 0};
  for (unsigned slot = jab; slot <= uppercut; ++slot) pad.punches |= (controls[slot] != 0 ? 1U : 0U) << (slot - jab);
  return pad;
}

void write_pad(const Pad& pad, std::span<std::int32_t> controls) {
  controls[advance] = pad.advance;
  controls[circle] = pad.circle;
  for (unsigned slot = jab; slot <= uppercut; ++slot) controls[slot] = (pad.punches >> (slot - jab)) & 1;
  controls[body] = pad.body;
  controls[block] = pad.block;
  controls[lean] = pad.lean;
  controls[duck] = pad.duck;
}

}  // namespace understudy::boxing
