#include "agents/practice.hpp"

#include <algorithm>

#include "agents/clone_entrant.hpp"
#include "agents/match_runner.hpp"
#include "base/parallel.hpp"
#include "replay/clone.hpp"

namespace understudy {
namespace {

constexpr std::size_t batch_size = 16;
constexpr double sparring_patience = 100;

class TrailingAgent : public Agent {
 public:
  TrailingAgent(const CaseIndex& index, std::uint64_t seed, Trail& trail) : clone_(index, seed), trail_(trail) {}

  void act(Situation situation, std::span<std::int32_t> controls) override {
    const Decision decision = clone_.act(situation);
    std::ranges::copy(decision.controls, controls.begin());
    if (decision.starts) trail_.start(situation, decision.case_index);
  }
  void receive(double reward) override { trail_.add_frame(reward); }

 private:
  Clone clone_;
  Trail& trail_;
};

Bout spar(const CaseIndex& index, const Sparring& sparring, std::size_t number, Trail& trail) {
  const Game& game = *sparring.game;
  const std::size_t turn = number % game.seats().size();
  const std::size_t seat = game.seats()[turn] == game.seats().front() ? turn : 0;
  std::vector<Entrant> entrants(game.sides(), sparring.opponent);
  entrants[seat] = {{"clone", Kind::clone}, [&](const GameState&, std::size_t, std::uint64_t seed) {
                      return std::make_unique<TrailingAgent>(index, seed, trail);
                    }};
  MatchRunner runner(game, setup_for(game, child_seed(sparring.seed, number), sparring.options), entrants);
  Bout bout{.starts = {entrants[seat].player, game.seats()[seat]}};
  std::optional<Outcome> outcome;
  while (!(outcome = runner.state().outcome())) {
    runner.step();
    if (runner.frame(seat).starts) bout.starts.append(runner.frame(seat));
  }
  bout.won = outcome->winner == seat;
  return bout;
}

/// Learns only if there is a `reinforcer`.
void play_batches(const CloneFile& clone, const Sparring& sparring, Reinforcer* reinforcer,
                  const BoutObserver& observer) {
  check_fits(clone.graph.schema(), sparring.game->seats().front());
  CaseIndex index(clone.graph, clone.chain);
  for (std::size_t done = 0; done < sparring.games; done += batch_size) {
    if (reinforcer != nullptr) index.reweigh(reinforcer->weights());
    std::vector<Trail> trails(std::min(batch_size, sparring.games - done));
    std::vector<Bout> bouts(trails.size());
    parallel_for(bouts.size(), sparring.threads,
                 [&](std::size_t i) { bouts[i] = spar(index, sparring, done + i, trails[i]); });
    if (reinforcer != nullptr) {
      for (const Bout& bout : bouts) reinforcer->count_match(bout.won);
      reinforcer->learn(trails);
    }
    for (Bout& bout : bouts) observer(std::move(bout));
  }
}

}  // namespace

void practise(CloneFile& clone, const Sparring& sparring, const ReinforcementSettings& settings,
              const BoutObserver& observer) {
  Reinforcer reinforcer(clone.graph, settings, sparring_patience);
  play_batches(clone, sparring, &reinforcer, observer);
  clone.graph.reweigh(reinforcer.weights());
}

void try_out(const CloneFile& clone, const Sparring& sparring, const BoutObserver& observer) {
  play_batches(clone, sparring, nullptr, observer);
}

}  // namespace understudy
