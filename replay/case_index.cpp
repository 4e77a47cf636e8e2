#include "replay/case_index.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace understudy {
namespace {

using Group = LevelIndex::Group;

std::vector<LevelIndex> index_levels(const ActingGraph& graph, const Levels& levels, const FeatureSet& features,
                                     std::span<const Precedent> precedents, bool keep_cases) {
  const std::vector<double> values = values_at(graph, precedents, features);
  std::vector<LevelIndex> indexed;
  indexed.reserve(levels.levels.size() + 1);
  for (const Level& level : levels.levels) indexed.emplace_back(level, features, precedents, values, keep_cases);
  indexed.emplace_back(Level{}, features, precedents, values, keep_cases);
  return indexed;
}

/// Calls `visit(level, group, share)` with every matching group and the probability of each unit of its weight, until
/// that returns false. This unrolls p = (weights here + prior x looser p) / (their total + prior) from the top.
void blend(std::span<const LevelIndex> levels, std::span<const double> values, int barred, const auto& visit) {
  double left = 1;
  for (const LevelIndex& level : levels) {
    const std::span<const Group> candidates = level.candidates(values);
    const auto matches = [&](const Group& group) {
      return group.answer != barred && level.within_deviations(group, values);
    };
    double total = 0;
    for (const Group& group : candidates) total += matches(group) ? group.weight : 0;
    if (total == 0) continue;
    const double share = left / (total + level.prior_weight());
    for (const Group& group : candidates) {
      if (matches(group) && !visit(level, group, share)) return;
    }
    left = share * level.prior_weight();
    if (left == 0) return;
  }
}

}  // namespace

CaseIndex::CaseIndex(const ActingGraph& graph, const Chain& chain)
    : schema_(graph.schema()),
      features_(features_of(chain)),
      action_levels_(index_levels(graph, chain.action, features_, action_precedents(graph), true)),
      timing_levels_(index_levels(graph, chain.timing, features_, timing_precedents(graph), false)),
      can_repeat_(schema_.actions.size(), schema_.turn_based()) {
  if (graph.cases().empty()) throw Error("the graph has no case to act from");
  cases_.reserve(graph.cases().size());
  for (const Case& kept : graph.cases()) {
    const Track& track = graph.sources()[kept.source].track;
    std::uint32_t last = kept.first + kept.hold - 1;
    while (last > kept.first && std::ranges::equal(track.controls_at(last), track.controls_at(last - 1))) --last;
    cases_.push_back({kept.weight, controls_.size(), last - kept.first + 1, kept.action});
    controls_.insert(controls_.end(), track.controls_at(kept.first).data(), track.controls_at(last + 1).data());
    if (kept.first > 0 && track.actions[kept.first - 1] == kept.action) can_repeat_[kept.action] = true;
  }
  const ActionId first = cases_.front().action;
  if (std::ranges::all_of(cases_, [&](const Playable& kept) { return kept.action == first; }))
    can_repeat_[first] = true;
}

double CaseIndex::start_probability(std::span<const double> values) const {
  if (schema_.turn_based()) return 1;
  double probability = 0;
  blend(timing_levels_, values, -1, [&](const LevelIndex&, const Group& group, double share) {
    probability += group.answer * group.weight * share;
    return true;
  });
  return std::min(probability, 1.0);
}

void CaseIndex::action_probabilities(std::span<const double> values, double last_action,
                                     std::span<double> probabilities) const {
  std::ranges::fill(probabilities, 0);
  blend(action_levels_, values, barred(last_action), [&](const LevelIndex&, const Group& group, double share) {
    probabilities[group.answer] += group.weight * share;
    return true;
  });
}

std::uint32_t CaseIndex::draw(std::span<const double> values, double last_action, double uniform) const {
  std::uint32_t drawn = 0;
  blend(action_levels_, values, barred(last_action), [&](const LevelIndex& level, const Group& group, double share) {
    // If rounding leaves a little of `uniform` over, the last case of all stands.
    drawn = level.cases(group).back();
    if (uniform >= group.weight * share) {
      uniform -= group.weight * share;
      return true;
    }
    for (const std::uint32_t candidate : level.cases(group)) {
      drawn = candidate;
      if ((uniform -= cases_[candidate].weight * share) < 0) break;
    }
    return false;
  });
  return drawn;
}

Explanation CaseIndex::explain(std::span<const double> values, double last_action) const {
  Explanation told{.levels = std::vector<LevelMatch>(action_levels_.size())};
  std::vector<Candidate> all(schema_.actions.size());
  blend(action_levels_, values, barred(last_action), [&](const LevelIndex& level, const Group& group, double share) {
    LevelMatch& match = told.levels[&level - action_levels_.data()];
    match.cases += level.cases(group).size();
    match.share += group.weight * share;
    all[group.answer].action = group.answer;
    all[group.answer].probability += group.weight * share;
    all[group.answer].by_cases += group.weight * share;
    return true;
  });
  while (told.levels[told.matched].cases == 0) ++told.matched;
  std::ranges::copy_if(all, std::back_inserter(told.candidates), [](const Candidate& one) { return one.by_cases > 0; });
  std::ranges::stable_sort(told.candidates, std::greater(), &Candidate::probability);
  return told;
}

void CaseIndex::reweigh(std::span<const double> weights) {
  for (std::size_t i = 0; i < cases_.size(); ++i) cases_[i].weight = weights[i];
  for (LevelIndex& level : action_levels_) level.reweigh(weights);
}

Controls CaseIndex::controls(std::uint32_t case_index, std::size_t frames) const {
  const Playable& kept = cases_[case_index];
  const std::size_t width = schema_.controls.size();
  return Controls(controls_).subspan(kept.controls_begin + std::min<std::size_t>(frames, kept.frames - 1) * width,
                                     width);
}

int CaseIndex::barred(double last_action) const {
  const bool known = last_action < static_cast<double>(can_repeat_.size());
  return known && !can_repeat_[static_cast<std::size_t>(last_action)] ? static_cast<int>(last_action) : -1;
}

}  // namespace understudy
