#pragma once

#include <string_view>

#include "agents/game.hpp"

namespace understudy {

/// Throws Error, listing the built-in games, if there is none of that name.
const Game& find_game(std::string_view name);

}  // namespace understudy
