#include <array>

#include <benchmark/benchmark.h>

#include "agents/match_runner.hpp"
#include "replay/clone.hpp"
#include "replay/learn.hpp"
#include "sim_boxing/boxing.hpp"

namespace understudy {
namespace {

Source brawlers_match(std::uint64_t seed) {
  const Game& game = boxing_game();
  const std::array entrants{*game.entrant("scripted:brawler"), *game.entrant("builtin")};
  Take take = record_match(game, setup_for(game, seed), entrants, std::to_string(seed));
  return {take.match, std::move(take.tracks[0])};
}

/// About 15 minutes.
std::vector<Source> training() {
  std::vector<Source> sources;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) sources.push_back(brawlers_match(seed));
  return sources;
}

void learn_fifteen_minutes(benchmark::State& state) {
  const std::vector<Source> sources = training();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(learn_clone(sources));
}
BENCHMARK(learn_fifteen_minutes)->Unit(benchmark::kMillisecond)->UseRealTime();

/// One frame of one clone, through the situations of a match that it did not learn from.
void clone_step(benchmark::State& state) {
  const CloneFile learned = learn_clone(training());
  const CaseIndex index(learned.graph, learned.chain);
  const Track fresh = brawlers_match(99).track;
  Clone clone(index, 1);
  std::size_t frame = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(clone.act(fresh.situation(frame)));
    if (++frame == fresh.size()) frame = 0;
  }
}
BENCHMARK(clone_step);

}  // namespace
}  // namespace understudy
