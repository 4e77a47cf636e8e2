#include "replay/editing/prune.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "replay/derive.hpp"

namespace understudy {
namespace {

/// Unknown if the attribute is, at either end.
double outcome_of(const Track& track, const Case& kept, const LookAhead& settings) {
  double reward = 0;
  std::size_t end = kept.first;
  for (std::size_t samples = 0; end < track.size(); reward += track.rewards[end++]) {
    if (starts_sample(track, end) && samples++ == settings.depth) break;
  }
  if (!settings.attribute) return reward;
  return track.situation(std::min(end, track.size() - 1))[*settings.attribute] -
         track.situation(kept.first)[*settings.attribute];
}

/// Of those that are known.
double mean_outcome(CaseList cases, std::span<const double> outcomes) {
  std::erase_if(cases, [&](std::uint32_t i) { return is_unknown(outcomes[i]); });
  double total = 0;
  for (const std::uint32_t i : cases) total += outcomes[i];
  return total / static_cast<double>(cases.size());
}

}  // namespace

CaseList select_cases(const ActingGraph& graph, const Selection& selection) {
  const auto allows = [](const auto& choices, const auto& value) {
    return choices.empty() || std::ranges::find(choices, value) != choices.end();
  };
  CaseList cases = cases_meeting(graph, selection.conditions);
  std::erase_if(cases, [&](std::uint32_t i) {
    const Case& kept = graph.cases()[i];
    return !allows(selection.actions, kept.action) ||
           !allows(selection.players, graph.sources()[kept.source].track.player.name);
  });
  return cases;
}

std::vector<WeakAction> find_weak_actions(const ActingGraph& graph, const LookAhead& settings) {
  const std::vector<GroupKey> keys = case_keys(graph, settings.grouping);
  std::map<GroupKey, std::map<ActionId, CaseList>> groups;
  std::vector<double> outcomes;
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    const Case& kept = graph.cases()[i];
    groups[keys[i]][kept.action].push_back(i);
    outcomes.push_back(outcome_of(graph.sources()[kept.source].track, kept, settings));
  }
  const auto always_bad = [&](const auto& action) {
    return std::ranges::all_of(action.second, [&](std::uint32_t i) { return outcomes[i] < 0; });
  };
  std::vector<WeakAction> weak;
  for (const auto& [key, actions] : groups) {
    if (std::ranges::all_of(actions, always_bad)) continue;
    CaseList all;
    for (const auto& [action, cases] : actions) all.insert(all.end(), cases.begin(), cases.end());
    const double usual = mean_outcome(all, outcomes);
    for (const auto& action : actions) {
      const CaseList& cases = action.second;
      if (cases.size() < settings.least_cases || !always_bad(action)) continue;
      if (const double mean = mean_outcome(cases, outcomes); mean < usual)
        weak.push_back({key, action.first, cases, mean});
    }
  }
  std::ranges::stable_sort(weak, std::greater(), [](const WeakAction& one) { return one.cases.size(); });
  return weak;
}

CloneFile without_cases(const CloneFile& clone, const CaseList& cases, const Progress& progress) {
  std::vector<bool> goes(clone.graph.cases().size());
  for (const std::uint32_t i : cases) goes[i] = true;
  std::map<std::uint32_t, std::vector<Case>> kept;
  for (std::size_t i = 0; i < goes.size(); ++i) {
    if (!goes[i]) kept[clone.graph.cases()[i].source].push_back(clone.graph.cases()[i]);
  }
  if (kept.empty()) throw Error("that is every case of the graph, and a clone needs at least one; choose fewer");
  ActingGraph graph(clone.graph.schema());
  for (const auto& [source, own] : kept) graph.restore(clone.graph.sources()[source], own);
  Chain chain = derive_chain(graph, clone.chain, progress);
  return {std::move(graph), std::move(chain)};
}

}  // namespace understudy
