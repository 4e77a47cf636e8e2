#pragma once

#include <optional>
#include <span>

#include "capture/track.hpp"
#include "sim_wolf/rules/route.hpp"
#include "sim_wolf/rules/world.hpp"

namespace understudy::wolf {

/// What the guard that matters most is seen to do. From `retreating` to `advancing`, as in Behaviour.
enum class Threat : std::uint8_t {
  none,
  unaware,
  startled,
  retreating,
  strafing,
  standing,
  advancing,
  shooting,
  stunned
};
/// Whether a shot would find that guard.
enum class Sights : std::uint8_t { none, off, on };
enum class DoorAhead : std::uint8_t { none, shut, opening, open };

/// A situation, with names and types. Lengths are in tenths of a tile, and bearings in degrees to the right.
struct Sight {
  Threat guard = Threat::none;
  std::optional<int> guard_bearing;
  std::optional<int> guard_distance;
  Sights sights = Sights::none;
  int contact = 0;  ///< Frames for which some guard has been known; it stops at 120.
  int guards_seen = 0;
  int guards_left = 0;
  Errand errand = Errand::exit;
  int waypoint_bearing = 0;
  int waypoint_distance = 0;
  int bearing = 0;  ///< Of the guard or, if there is none, of the waypoint: one attribute to steer by.
  int off_by = 0;   ///< Its size, so that what is learned on one side holds on the other.
  DoorAhead door = DoorAhead::none;
  int room_ahead = 0;  ///< To a wall or a door that is not open, in half tiles up to two tiles.
  int room_right = 0;
  int room_behind = 0;
  int room_left = 0;
  int health = 0;
  int since_hurt = 0;  ///< In frames; it stops at 120.
  int ammunition = 0;
  Weapon weapon = Weapon::pistol;
  int since_shot = 0;  ///< Likewise.
  int x = 0;
  int y = 0;
  int facing = 0;
};

Sight sight_of(const World& world);
Sight read_sight(Situation situation);

Schema player_schema();
/// Writes what the player can know now, in the order of player_schema().
void observe(const World& world, std::span<double> situation);
/// What the last step brought the player: damage dealt less damage taken, and a prize or a price at the end.
double reward_of(const World& world);
/// Where to walk next, in a straight line, on the way to a needed item, the nearest living guard or the exit.
std::optional<Spot> waypoint_of(const World& world);

}  // namespace understudy::wolf
