#pragma once

#include <map>
#include <span>
#include <string>

#include "agents/game.hpp"

namespace understudy {

/// Who a WHO of the command line means on `side`: one of the game's own, the clone of a `.graph` file in a seat, or
/// a file of the game's for its inner side. Throws Error, listing the choices, if it is none of these.
Entrant find_entrant(const Game& game, std::size_t side, const std::string& who);

/// The NAME=VALUE pairs of `--option`, for Setup::options, with the files that they name read in.
std::map<std::string, std::string> parse_game_options(const Game& game, std::span<const std::string> pairs);

}  // namespace understudy
