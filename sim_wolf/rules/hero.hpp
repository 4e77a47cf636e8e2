#pragma once

#include "sim_wolf/rules/world.hpp"

namespace understudy::wolf {

inline constexpr Length knife_reach = tile * 3 / 2;

/// Frames from one shot or stab to the next.
constexpr int reload_frames(Weapon weapon) { return std::array{20, 20, 10, 5}[static_cast<std::size_t>(weapon)]; }

/// Whether the player would pick it up.
bool has_use_for(const Hero& hero, Item item);

/// The player's part of a frame: turns, moves, picks up, opens, changes weapon and fires.
void play_hero(World& world, const Pad& pad);

}  // namespace understudy::wolf
