#include "app/games.hpp"

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sim_boxing/boxing.hpp"
#include "sim_wolf/wolf.hpp"

namespace understudy {

const Game& find_game(std::string_view name) {
  const std::array games{&boxing_game(), &wolf_game()};
  std::vector<std::string> names;
  for (const Game* game : games) {
    if (game->name() == name) return *game;
    names.emplace_back(game->name());
  }
  throw Error(R"(there is no built-in game "{}"; choose {})", name, listed(names, "or"));
}

}  // namespace understudy
