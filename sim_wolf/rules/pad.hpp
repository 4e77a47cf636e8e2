#pragma once

#include <optional>
#include <span>

#include "capture/track.hpp"
#include "sim_wolf/rules/policy.hpp"

namespace understudy::wolf {

/// One frame's controls. The schema names them as here, with a button for each weapon.
struct Pad {
  static constexpr int full = 100;

  int walk = 0;    ///< From -full, backward, to full.
  int strafe = 0;  ///< From -full, to the left, to full.
  int turn = 0;    ///< From -full, to the left, to full: a share of the turning speed, for keys and sticks.
  int aim = 0;     ///< Tenths of a degree to the right in this frame, from -450 to 450, for the mouse.
  bool run = false;
  bool fire = false;
  bool use = false;
  bool next_weapon = false;
  std::optional<Weapon> weapon;  ///< The buttons `knife`, `pistol`, `submachine_gun` and `machine_gun`.
};

Pad read_pad(Controls controls);
void write_pad(const Pad& pad, std::span<std::int32_t> controls);
ActionId action_of(const Pad& pad);

}  // namespace understudy::wolf
