#include "app/entrants.hpp"

#include <algorithm>

#include "agents/clone_entrant.hpp"
#include "agents/options.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/graph_file.hpp"

namespace understudy {
namespace {

bool is_graph(const fs::path& path) {
  return path.extension() == ".graph" || (fs::is_regular_file(path) && has_format(path, graph_format));
}

Entrant find_inner_entrant(const Game& game, const InnerSide& inner, const std::string& who) {
  const std::string choices = fmt::format("choose {}, or a {} file", listed(inner.names, "or"), inner.name);
  if (game.entrant(who) || is_graph(who)) {
    throw Error("\"{}\" is a player, and cannot be {}'s {}; {}", who, game.name(), inner.name, choices);
  }
  if (std::optional<Entrant> entrant = inner.entrant(who)) return std::move(*entrant);
  throw Error("{} has no {} \"{}\"; {}", game.name(), inner.name, who, choices);
}

}  // namespace

Entrant find_entrant(const Game& game, std::size_t side, const std::string& who) {
  const InnerSide* inner = game.inner_side();
  if (inner != nullptr && side == game.seats().size()) return find_inner_entrant(game, *inner, who);
  if (std::optional<Entrant> entrant = game.entrant(who)) return std::move(*entrant);
  const std::string choices = fmt::format("choose {}, or a .graph file", listed(game.entrant_names(), "or"));
  const bool is_file = fs::is_regular_file(who);
  if (inner != nullptr && !is_graph(who) &&
      (is_file || std::ranges::count(inner->names, who.substr(0, who.find(':'))) > 0)) {
    throw Error("\"{}\" could only be {}'s {}, who come second; for the player, {}", who, game.name(), inner->name,
                choices);
  }
  if (!is_file && !is_graph(who)) throw Error("{} has no player \"{}\"; {}", game.name(), who, choices);
  const Schema& seat = game.seats()[side];
  return clone_entrant(load_clone_for(seat, who), seat, clone_name(who));
}

std::map<std::string, std::string> parse_game_options(const Game& game, std::span<const std::string> pairs) {
  std::map<std::string, std::string> options;
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) throw Error("--option needs NAME=VALUE, not \"{}\"", pair);
    if (!options.emplace(pair.substr(0, equals), pair.substr(equals + 1)).second) {
      throw Error("--option gives \"{}\" twice", pair.substr(0, equals));
    }
  }
  return read_options(game, std::move(options));
}

}  // namespace understudy
