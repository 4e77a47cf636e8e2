#include "replay/imitation.hpp"

#include <algorithm>
#include <cmath>

#include "replay/clone.hpp"
#include "replay/partition.hpp"

namespace understudy {
namespace {

double loss_of(double probability) { return -std::log(std::max(probability, probability_floor)); }

/// Actions and categories that the graph never met get indices past its own.
Track in_terms_of(const Schema& schema, Track track) {
  const Schema both = merged(schema, track.schema, "the graph");
  return conformed(std::move(track), both);
}

/// Whether the two have frames in common, and agree on all of them.
bool overlap(const Track& a, const Track& b) {
  bool any = false;
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const auto order = a.numbers[i] <=> b.numbers[j];
    if (std::is_eq(order)) {
      if (a.actions[i] != b.actions[j]) return false;
      any = true;
    }
    if (std::is_lteq(order)) ++i;
    if (std::is_gteq(order)) ++j;
  }
  return any;
}

}  // namespace

std::vector<Source> hold_out(std::vector<Source>& sources) {
  std::map<std::string, bool> is_held;
  for (const Source& source : sources) is_held[source.match] = false;
  std::size_t place = 0;
  for (auto& [match, held] : is_held) held = ++place % 4 == 0;

  const auto held =
      std::ranges::stable_partition(sources, [&](const Source& source) { return !is_held[source.match]; });
  std::vector<Source> taken(std::make_move_iterator(held.begin()), std::make_move_iterator(held.end()));
  sources.erase(held.begin(), held.end());
  return taken;
}

void ImitationScore::add(const CaseIndex& index, Track track, const std::function<void(const Prediction&)>& report) {
  track = in_terms_of(index.schema(), std::move(track));
  std::vector<double> probabilities(index.schema().actions.size());
  Clone clone(index, 0);
  for (std::size_t i = 0; i < track.size(); ++i) {
    const Situation situation = track.situation(i);
    const ActionId action = track.actions[i];
    const bool starts = starts_sample(track, i);
    if (i > 0) {
      const double start_probability = clone.start_probability(situation);
      timing_loss_ += loss_of(starts ? start_probability : 1 - start_probability);
      ++frames_;
    }
    if (i > 0 && starts) {
      clone.action_probabilities(situation, probabilities);
      const Prediction prediction{
          track.numbers[i], track.schema.actions[action], action < probabilities.size() ? probabilities[action] : 0,
          static_cast<ActionId>(std::ranges::max_element(probabilities) - probabilities.begin()), probabilities};
      if (action >= probabilities.size()) ++unknown_actions_[track.schema.actions[action]];
      ++decisions_;
      right_ += prediction.likeliest == action ? 1 : 0;
      loss_ += loss_of(prediction.probability);
      if (report) report(prediction);
    }
    clone.follow(situation, action, starts);
  }
}

LearnedPlay::LearnedPlay(const ActingGraph& graph) : schema_(graph.schema()) {
  for (const Source& source : graph.sources()) {
    fingerprints_.insert(fingerprint(source.track));
    by_match_.emplace(source.match, &source.track);
  }
}

bool LearnedPlay::contains(const std::string& match, const Track& track) const {
  const Track comparable = in_terms_of(schema_, track);
  const auto [begin, end] = by_match_.equal_range(match);
  return fingerprints_.contains(fingerprint(comparable)) || std::any_of(begin, end, [&](const auto& learned) {
           return learned.second->player == track.player && overlap(*learned.second, comparable);
         });
}

}  // namespace understudy
