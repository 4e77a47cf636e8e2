#include "app/opponents.hpp"

#include <nlohmann/json.hpp>

#include "agents/clone_entrant.hpp"
#include "app/entrants.hpp"
#include "base/error.hpp"
#include "base/publication.hpp"
#include "base/text.hpp"
#include "capture/graph_file.hpp"
#include "capture/lessons.hpp"

namespace understudy {

bool names_a_graph(const Game& game, const std::string& who) {
  return game.inner_side() == nullptr && !game.entrant(who) &&
         (fs::path(who).extension() == ".graph" || fs::is_regular_file(who));
}

Opponent find_opponent(const Game& game, std::size_t seat, const std::string& who) {
  if (!names_a_graph(game, who)) return {find_entrant(game, seat, who)};
  const CloneFile clone = load_clone_for(game.seats()[seat], who);
  const auto log = std::make_shared<ChoiceLog>(clone.graph, clone.chain, clone_name(who));
  Entrant entrant =
      noting_entrant(std::make_shared<const CaseIndex>(clone.graph, clone.chain), log, trainers_of(clone.graph));
  entrant.lessons = lessons_of(clone.graph);
  return {std::move(entrant), log};
}

Pupil::Pupil(const fs::path& from, const Schema& seat, fs::path to)
    : clone_(load_clone_for(seat, from), seat, clone_name(to)), path_(std::move(to)) {
  check_replaceable(path_);
  if (!fs::exists(path_) || fs::equivalent(from, path_)) return;
  if (!has_format(path_, graph_format)) {
    throw Error("{}: is not a graph, so it is not replaced; choose another name", path_.string());
  }
  in_the_way_ = true;
}

Opponent Pupil::opponent() {
  Entrant entrant = clone_.entrant();
  const CloneFile& file = clone_.file();
  const auto log = std::make_shared<ChoiceLog>(file.graph, file.chain, entrant.player.name);
  clone_.observe(std::bind_front(&ChoiceLog::note, log));
  entrant.make_agent = [log, make = entrant.make_agent](const GameState& state, std::size_t seat, std::uint64_t seed) {
    log->restart();
    return make(state, seat, seed);
  };
  return {std::move(entrant), log};
}

void Pupil::save() {
  Publication graph;
  save_clone(clone_.file(), path_);
  if (in_the_way_) kept_ = graph.keep(path_);
  graph.publish();
  in_the_way_ = false;
  saved_ = true;
}

void Pupil::report(Console& console, Json& result) const {
  result["reinforced"] = nullptr;
  if (!saved_) return;
  result["reinforced"] = {{"graph", path_.string()}, {"updates", clone_.updates()}, {"kept", nullptr}};
  console.say("Saved the clone as {}, after {} of its weights", path_.string(), counted(clone_.updates(), "update"));
  if (!kept_) return;
  result["reinforced"]["kept"] = kept_->string();
  console.say("The graph that had that name is kept as {}", kept_->string());
}

}  // namespace understudy
