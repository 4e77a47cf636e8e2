#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agents/game.hpp"

namespace understudy {

std::vector<std::string> game_names();
bool is_built_in(std::string_view game);

/// Throws Error, listing the built-in games, if there is none of that name.
const Game& find_game(std::string_view name);

}  // namespace understudy
