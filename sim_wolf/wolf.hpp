#pragma once

#include "agents/game.hpp"

namespace understudy {

/// The shooter: one seat for the player, and guards as its inner side. docs/wolf.md has its rules and options.
const Game& wolf_game();

}  // namespace understudy
