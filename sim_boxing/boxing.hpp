#pragma once

#include "agents/game.hpp"

namespace understudy {

/// Two boxers in a ring. docs/boxing.md has its rules, options and entrants.
const Game& boxing_game();

}  // namespace understudy
