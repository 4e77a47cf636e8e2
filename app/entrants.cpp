#include "app/entrants.hpp"

#include "agents/clone_entrant.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy {

Entrant find_entrant(const Game& game, std::size_t seat, const std::string& who) {
  if (std::optional<Entrant> entrant = game.entrant(who)) return std::move(*entrant);
  if (const fs::path path = who; path.extension() == ".graph" || fs::is_regular_file(path)) {
    const CloneFile clone = load_clone(path);
    try {
      return clone_entrant(clone, game.seats()[seat], path.stem().string() + "-clone");
    } catch (const Error& error) {
      throw Error("{}: {}", who, error.what());
    }
  }
  throw Error("{} has no player \"{}\"; choose {}, or a .graph file", game.name(), who,
              listed(game.entrant_names(), "or"));
}

std::map<std::string, std::string> parse_game_options(std::span<const std::string> pairs) {
  std::map<std::string, std::string> options;
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) throw Error("--option needs NAME=VALUE, not \"{}\"", pair);
    if (!options.emplace(pair.substr(0, equals), pair.substr(equals + 1)).second) {
      throw Error("--option gives \"{}\" twice", pair.substr(0, equals));
    }
  }
  return options;
}

}  // namespace understudy
