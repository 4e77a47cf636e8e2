#include "app/games.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sim_boxing/boxing.hpp"
#include "sim_wolf/wolf.hpp"

namespace understudy {
namespace {

auto built_in_games() { return std::array{&boxing_game(), &wolf_game()}; }

}  // namespace

std::vector<std::string> game_names() {
  std::vector<std::string> names;
  for (const Game* game : built_in_games()) names.emplace_back(game->name());
  return names;
}

const Game& find_game(std::string_view name) {
  for (const Game* game : built_in_games()) {
    if (game->name() == name) return *game;
  }
  throw Error(R"(there is no built-in game "{}"; choose {})", name, listed(game_names(), "or"));
}

bool is_built_in(std::string_view game) {
  return std::ranges::any_of(built_in_games(), [&](const Game* one) { return one->name() == game; });
}

}  // namespace understudy
