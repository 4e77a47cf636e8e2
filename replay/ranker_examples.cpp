#include "replay/ranker_examples.hpp"

#include <algorithm>
#include <functional>

#include "base/random.hpp"
#include "replay/precedent.hpp"

namespace understudy {
namespace {

constexpr double most_holds = 500'000;
/// Features that are read in one pass over the frames.
constexpr std::size_t features_at_once = 8;

}  // namespace

RankerExamples::RankerExamples(const ActingGraph& graph) : cases(graph.schema().actions.size()) {
  const Schema& schema = graph.schema();
  const auto go_on = static_cast<std::uint16_t>(cases.size());
  const std::vector<bool> can_repeat = repeatable_actions(graph);
  for (const Case& kept : graph.cases()) {
    ++cases[kept.action];
    holds_in_all += kept.hold - 1;
  }

  Random random;
  std::vector<Precedent> frames;
  const std::vector<Precedent> firsts = action_precedents(graph);
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    const Case& kept = graph.cases()[firsts[i].case_index];
    const Track& track = graph.sources()[kept.source].track;
    const auto add = [&](std::uint32_t frame, std::uint16_t answer) {
      (answer == go_on ? holds : starts).push_back(static_cast<std::uint32_t>(examples.size()));
      frames.push_back({firsts[i].case_index, frame});
      Example& added = examples.emplace_back(Example{answer});
      if (frame == 0 || schema.turn_based()) {
        added.barred = go_on;
      } else if (!can_repeat[track.actions[frame - 1]]) {
        added.barred = track.actions[frame - 1];
      }
    };
    const std::uint32_t end = kept.first + kept.hold;
    add(kept.first, kept.action);
    for (std::uint32_t frame = kept.first + 1; frame < end; ++frame) {
      if (random.uniform() * holds_in_all < most_holds) add(frame, go_on);
    }
    const Case* next = i + 1 < firsts.size() ? &graph.cases()[firsts[i + 1].case_index] : nullptr;
    const bool next_is_kept = next && next->source == kept.source && next->first == end;
    if (end < track.size() && !next_is_kept && !schema.turn_based()) add(end, none);
  }

  const std::vector<Feature> features = all_features(schema);
  bins.resize(examples.size() * features.size());
  std::vector<std::size_t> varying;
  for (std::size_t first = 0; first < features.size(); first += features_at_once) {
    const auto some = std::span(features).subspan(first, std::min(features_at_once, features.size() - first));
    const std::vector<double> values = values_at(graph, frames, FeatureSet({some.begin(), some.end()}));
    for (std::size_t k = 0; k < some.size(); ++k) {
      std::vector<double> at_starts;
      at_starts.reserve(starts.size());
      for (const std::size_t start : starts) at_starts.push_back(values[start * some.size() + k]);
      const RankerInput& input = inputs.emplace_back(some[k], schema, std::move(at_starts));
      bool varies = false;
      for (std::size_t i = 0; i < examples.size(); ++i) {
        const auto bin = static_cast<std::uint8_t>(input.bin(values[i * some.size() + k]));
        bins[i * features.size() + first + k] = bin;
        varies = varies || bin != bins[first + k];
      }
      if (varies) varying.push_back(first + k);
    }
  }
  keep_inputs(varying);
}

void RankerExamples::keep_inputs(std::span<const std::size_t> kept) {
  std::size_t to = 0;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    for (const std::size_t input : kept) bins[to++] = bins[i * inputs.size() + input];
  }
  bins.resize(to);
  std::vector<RankerInput> left;
  left.reserve(kept.size());
  for (const std::size_t input : kept) left.push_back(inputs[input]);
  inputs = std::move(left);
}

}  // namespace understudy
