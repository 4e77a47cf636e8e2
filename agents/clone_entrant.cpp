#include "agents/clone_entrant.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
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

}  // namespace

void check_fits(const Schema& learned, const Schema& seat) {
  if (learned.game == imported_game) {
    throw Error("it was learned from a log, so it cannot play {0}; learn from takes of {0}", seat.game);
  }
  if (learned.game != seat.game || learned.role != seat.role) {
    throw Error("it was learned as {} in {}, so it cannot play as {} in {}", learned.role, learned.game, seat.role,
                seat.game);
  }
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
          trainers_of(clone.graph)};
}

}  // namespace understudy
