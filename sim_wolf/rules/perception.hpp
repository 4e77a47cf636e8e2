#pragma once

#include "sim_wolf/rules/world.hpp"

namespace understudy::wolf {

/// The guards are the original state machine, with its certain senses.
inline bool is_original(const Terms& terms) { return terms.policy == nullptr && terms.script.empty(); }

/// Whether an unaware guard sees or hears the player in this frame.
bool notices(World& world, const Guard& guard);
/// It will fight after a delay.
void startle(World& world, Guard& guard);
/// Startles the unaware guards who hear the player's shot.
void spread_gunfire(World& world);
/// What a guard makes of the player, with errors that grow with the distance and the dark.
Glimpse glimpse_of(World& world, const Guard& guard);

}  // namespace understudy::wolf
