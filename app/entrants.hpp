#pragma once

#include <map>
#include <span>
#include <string>

#include "agents/game.hpp"

namespace understudy {

/// Who a WHO of the command line means in `seat`: one of the game's own agents, or the clone of a `.graph` file.
/// Throws Error, listing the choices, if it is neither.
Entrant find_entrant(const Game& game, std::size_t seat, const std::string& who);

/// The NAME=VALUE pairs of `--option`, for Setup::options.
std::map<std::string, std::string> parse_game_options(std::span<const std::string> pairs);

}  // namespace understudy
