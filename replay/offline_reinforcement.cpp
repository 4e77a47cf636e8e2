#include "replay/offline_reinforcement.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/random.hpp"

namespace understudy {
namespace {

/// Low, as most cases have just one outcome to go by.
constexpr double patience = 10;

bool has_reward(const Trail& trail) {
  return std::ranges::any_of(trail.choices(), [](const Choice& choice) { return choice.reward != 0; });
}

}  // namespace

Trail retrace(const CaseIndex& index, Track track, std::uint64_t seed) {
  const Schema both = merged(index.schema(), track.schema, "the graph");
  track = conformed(std::move(track), both);
  Random random(seed);
  History history;
  Trail trail;
  for (std::size_t i = 0; i < track.size(); ++i) {
    const Frame frame = track.frame(i);
    const bool starts = starts_sample(track, i);
    if (starts) {
      const std::optional<std::uint32_t> drawn = index.draw_case(history, frame.situation, frame.action, random);
      trail.start(frame.situation, drawn.value_or(Choice::no_case));
    }
    trail.add_frame(frame.reward);
    index.features().advance(history, frame.situation, frame.action, starts);
  }
  return trail;
}

void reinforce_offline(ActingGraph& graph, std::span<const Trail> trails, const ReinforcementSettings& settings) {
  if (std::ranges::none_of(trails, has_reward)) {
    throw Error("this play has no reward to learn from; a log needs a \"reward\" column that is not all 0");
  }
  Reinforcer reinforcer(graph, settings, patience);
  reinforcer.get_used_to(trails);
  reinforcer.learn_from_record(trails);
  graph.reweigh(reinforcer.weights());
}

}  // namespace understudy
