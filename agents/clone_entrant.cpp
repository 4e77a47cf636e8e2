#include "agents/clone_entrant.hpp"

#include <algorithm>
#include <set>

#include "agents/choice_log.hpp"
#include "base/error.hpp"
#include "capture/lessons.hpp"
#include "replay/clone.hpp"

namespace understudy {
namespace {

class CloneAgent : public Agent {
 public:
  CloneAgent(std::shared_ptr<const CaseIndex> index, std::uint64_t seed)
      : index_(std::move(index)), clone_(*index_, seed) {}

  void act(Situation situation, std::span<std::int32_t> controls) override {
    std::ranges::copy(clone_.act(situation).controls, controls.begin());
  }

 private:
  std::shared_ptr<const CaseIndex> index_;
  Clone clone_;
};

class NotingAgent : public Agent {
 public:
  NotingAgent(std::shared_ptr<const CaseIndex> index, std::shared_ptr<ChoiceLog> log, std::uint64_t seed)
      : index_(std::move(index)), log_(std::move(log)), clone_(*index_, seed) {
    log_->restart();
  }

  void act(Situation situation, std::span<std::int32_t> controls) override {
    const Clone before = clone_;
    const Decision decision = clone_.act(situation);
    log_->note(before, situation, decision);
    std::ranges::copy(decision.controls, controls.begin());
  }

 private:
  std::shared_ptr<const CaseIndex> index_;
  std::shared_ptr<ChoiceLog> log_;
  Clone clone_;
};

}  // namespace

void check_fits(const Schema& learned, const Schema& seat) {
  if (learned.game == imported_game) {
    throw Error("it was learned from a log, so it cannot play {0}; learn from takes of {0}", seat.game);
  }
  if (learned.game != seat.game || learned.role != seat.role) {
    throw Error("it was learned as {} in {}, so it cannot play as {} in {}", learned.role, learned.game, seat.role,
                seat.game);
  }
  if (learned.fps != seat.fps)
    throw Error("it was learned at {} fps, and {} runs at {}, so its timing would be wrong", learned.fps, seat.game,
                seat.fps);
  const auto [ours, theirs] = std::ranges::mismatch(seat.attributes, learned.attributes);
  if (ours != seat.attributes.end() || theirs != learned.attributes.end()) {
    throw Error("it was learned in a version of {} that differs in the attribute \"{}\"", seat.game,
                (ours != seat.attributes.end() ? ours : theirs)->name);
  }
  if (learned.controls != seat.controls)
    throw Error("it was learned in a version of {} with other controls", seat.game);
}

std::vector<std::string> trainers_of(const ActingGraph& graph) {
  std::set<std::string> names;
  for (const Source& source : graph.sources()) names.insert(source.track.player.name);
  return {names.begin(), names.end()};
}

Entrant clone_entrant(const CloneFile& clone, const Schema& seat, std::string name) {
  check_fits(clone.graph.schema(), seat);
  return {{std::move(name), Kind::clone},
          [index = std::make_shared<const CaseIndex>(clone.graph, clone.chain)](
              const GameState&, std::size_t, std::uint64_t seed) { return std::make_unique<CloneAgent>(index, seed); },
          trainers_of(clone.graph),
          {},
          lessons_of(clone.graph)};
}

Entrant noting_entrant(std::shared_ptr<const CaseIndex> index, std::shared_ptr<ChoiceLog> log,
                       std::vector<std::string> trainers) {
  Player player{log->name(), Kind::clone};
  return {std::move(player),
          [index = std::move(index), log = std::move(log)](const GameState&, std::size_t, std::uint64_t seed) {
            return std::make_unique<NotingAgent>(index, log, seed);
          },
          std::move(trainers)};
}

std::string clone_name(const fs::path& graph) { return graph.stem().string() + "-clone"; }

CloneFile load_clone_for(const Schema& seat, const fs::path& path) {
  CloneFile clone = load_clone(path);
  try {
    check_fits(clone.graph.schema(), seat);
  } catch (const Error& error) {
    throw Error("{}: {}", path.string(), error.what());
  }
  return clone;
}

}  // namespace understudy
