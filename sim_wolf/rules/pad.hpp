#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "capture/track.hpp"
#include "sim_wolf/rules/policy.hpp"

namespace understudy::wolf {

/// One frame's controls. The schema names them as here, with a button for each weapon.
struct Pad {
  static constexpr int full = 100;
  static constexpr int most_aim = 450;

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

std::vector<Control> schema_controls();
std::vector<std::string> schema_actions();

Pad read_pad(Controls controls);
void write_pad(const Pad& pad, std::span<std::int32_t> controls);
/// In degrees a second, with `turn` at full.
constexpr int turn_rate(const Pad& pad) { return pad.run ? 245 : 122; }
/// Tenths of a degree to the right in this frame, by keys and mouse together.
int turn_of(const Pad& pad);
ActionId action_of(const Pad& pad);

}  // namespace understudy::wolf
