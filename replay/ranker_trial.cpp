#include "replay/ranker_trial.hpp"

#include <algorithm>
#include <cmath>

#include "replay/clone.hpp"
#include "replay/partition.hpp"
#include "replay/ranker_training.hpp"

namespace understudy {
namespace {

/// Neighbouring cases are too alike to test each other, so they are set aside this many together.
constexpr std::size_t stretch = 10;
constexpr std::array says{0.02F, 0.05F, 0.1F, 0.2F, 0.35F, 0.5F, 0.7F, 0.9F, 0.98F};

}  // namespace

float try_levels_say(const ActingGraph& graph, const Levels& levels) {
  const std::span<const Source> sources = graph.sources();
  std::vector<std::vector<Case>> kept(sources.size());
  std::vector<std::vector<Case>> set_aside(sources.size());
  std::size_t place = 0;
  for (const Precedent& precedent : action_precedents(graph)) {
    const Case& one = graph.cases()[precedent.case_index];
    (place++ / stretch % 4 == 3 ? set_aside : kept)[one.source].push_back(one);
  }
  ActingGraph rest(graph.schema());
  for (std::size_t i = 0; i < sources.size(); ++i) rest.restore(sources[i], kept[i]);
  const CaseIndex index(rest, {.action = levels, .ranked = true, .ranker = train_ranker(rest)});

  std::array<double, says.size()> losses{};
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Track& track = sources[i].track;
    Clone clone(index, 0);
    std::size_t frame = 0;
    for (const Case& one : set_aside[i]) {
      for (; frame < one.first; ++frame)
        clone.follow(track.situation(frame), track.actions[frame], starts_sample(track, frame));
      const std::vector<Candidate> candidates = clone.explain(track.situation(frame)).candidates;
      const auto taken = std::ranges::find(candidates, one.action, &Candidate::action);
      for (std::size_t k = 0; k < says.size() && taken != candidates.end(); ++k) {
        const double probability = says[k] * taken->by_cases + (1 - says[k]) * taken->by_ranker.value_or(0);
        losses[k] -= std::log(std::max(probability, probability_floor));
      }
    }
  }
  return says[std::ranges::min_element(losses) - losses.begin()];
}

}  // namespace understudy
