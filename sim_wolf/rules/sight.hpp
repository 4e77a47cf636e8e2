#pragma once

#include <optional>
#include <span>

#include "capture/track.hpp"
#include "sim_wolf/rules/world.hpp"

namespace understudy::wolf {

Schema player_schema();
/// Writes what the player can know now, in the order of player_schema().
void observe(const World& world, std::span<double> situation);
/// What the last step brought the player: damage dealt less damage taken, and a prize or a price at the end.
double reward_of(const World& world);
/// Where to walk next, in a straight line, on the way to a needed item, the nearest living guard or the exit.
std::optional<Spot> waypoint_of(const World& world);

}  // namespace understudy::wolf
