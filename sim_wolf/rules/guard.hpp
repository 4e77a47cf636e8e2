#pragma once

#include "sim_wolf/rules/world.hpp"

namespace understudy::wolf {

/// One guard's part of a frame.
void play_guard(World& world, Guard& guard);
/// The player's hit: kills it, or stuns it, cancels its shot and makes it fight.
void wound(World& world, Guard& guard, int damage);

}  // namespace understudy::wolf
