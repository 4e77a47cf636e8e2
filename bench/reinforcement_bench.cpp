#include <algorithm>
#include <array>
#include <chrono>

#include <benchmark/benchmark.h>

#include "agents/learning_clone.hpp"
#include "agents/match_runner.hpp"
#include "replay/learn.hpp"
#include "sim_boxing/boxing.hpp"

namespace understudy {
namespace {

/// A whole frame in which a clone that learns during play updates its weights, by the matches that it has cases from.
void frame_with_update(benchmark::State& state) {
  using Clock = std::chrono::steady_clock;
  const Game& game = boxing_game();
  std::array entrants{game.entrant("scripted:brawler").value(), game.entrant("builtin").value()};
  std::vector<Source> sources;
  std::uint64_t seed = 1;
  for (; seed <= static_cast<std::uint64_t>(state.range(0)); ++seed) {
    Take take = record_match(game, setup_for(game, seed), entrants, std::to_string(seed));
    sources.push_back({take.match, std::move(take.tracks[0])});
  }
  LearningClone learner(learn_clone(std::move(sources)), game.seats()[0], "clone");
  entrants[0] = learner.entrant();

  std::optional<MatchRunner> runner;
  double worst = 0;
  for ([[maybe_unused]] auto iteration : state) {
    double seconds = 0;
    for (const std::size_t updates = learner.updates(); learner.updates() == updates;) {
      if (!runner || runner->state().outcome()) runner.emplace(game, setup_for(game, ++seed), entrants);
      const Clock::time_point start = Clock::now();
      runner->step();
      seconds = std::chrono::duration<double>(Clock::now() - start).count();
    }
    state.SetIterationTime(seconds);
    worst = std::max(worst, seconds);
  }
  state.counters["cases"] = static_cast<double>(learner.file().graph.cases().size());
  state.counters["worst_ms"] = 1000 * worst;
}
BENCHMARK(frame_with_update)->Arg(6)->Arg(48)->Iterations(500)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace understudy
