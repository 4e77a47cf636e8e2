#include "replay/derive.hpp"

#include <algorithm>
#include <future>
#include <map>
#include <set>

#include "base/parallel.hpp"
#include "replay/partition.hpp"
#include "replay/precedent.hpp"
#include "replay/ranker_training.hpp"
#include "replay/ranker_trial.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_levels = 12;
static_assert(2 * most_levels + Ranker::most_inputs + Corrections::most_watched <= History::most_watched);
/// With fewer cases than this, levels alone foresee as well as a ranker does.
constexpr std::size_t least_cases_to_rank = 150;
/// With fewer than this, levels time a sharp reaction better.
constexpr std::size_t least_cases_to_time = 1000;
/// With fewer than this, a ranker has to earn its say on cases set aside.
constexpr std::size_t least_cases_to_trust = 2000;
/// A level must lower the log-loss by this share.
constexpr double least_gain = 0.0005;
constexpr std::array<double, 2> trial_priors{10, 80};
constexpr std::array<double, 12> fine_priors{0.5, 1, 2, 4, 7, 12, 20, 35, 60, 100, 200, 400};

/// Neighbouring frames are too alike to test each other, so whole matches are set aside together. With few matches,
/// stretches of them are.
std::vector<std::uint8_t> folds_of(const ActingGraph& graph, std::span<const Precedent> precedents) {
  std::map<std::string_view, std::size_t> places;
  for (const Source& source : graph.sources()) places.emplace(source.match, 0);
  std::size_t next = 0;
  for (auto& [match, place] : places) place = next++;
  std::vector<std::size_t> place_of_source;
  for (const Source& source : graph.sources()) place_of_source.push_back(places[source.match]);

  const std::size_t stretch = std::clamp<std::size_t>(graph.cases().size() / (2 * Partition::folds), 1, 50);
  std::vector<std::uint8_t> folds;
  folds.reserve(precedents.size());
  for (const Precedent& precedent : precedents) {
    const std::size_t group = places.size() >= Partition::folds
                                  ? place_of_source[graph.cases()[precedent.case_index].source]
                                  : precedent.case_index / stretch;
    folds.push_back(static_cast<std::uint8_t>(group % Partition::folds));
  }
  return folds;
}

/// The level that matches all that `looser` does, and by `added` too.
Level stricter(Level looser, const Tolerance& added, double prior_weight) {
  looser.prior_weight = prior_weight;
  const auto same = std::ranges::find(looser.tolerances, added.feature, &Tolerance::feature);
  if (same == looser.tolerances.end()) {
    looser.tolerances.push_back(added);
  } else {
    std::vector<double> edges;
    std::ranges::set_union(same->edges, added.edges, std::back_inserter(edges));
    same->edges = std::move(edges);
  }
  return looser;
}

struct Contender {
  const CodedFeature* coded = nullptr;
  const Binning* binning = nullptr;
  double gain = 0;
};

std::vector<Level> derive_levels(const ActingGraph& graph, std::span<const Precedent> precedents,
                                 std::span<const Feature> features, const std::function<void()>& level_done) {
  std::vector<CodedFeature> coded(features.size());
  parallel_for(features.size(), 0, [&](std::size_t i) {
    coded[i] = code_feature(features[i], graph.schema(), values_at(graph, precedents, FeatureSet({features[i]})));
  });
  std::vector<Contender> candidates;
  for (const CodedFeature& feature : coded) {
    for (const Binning& binning : feature.binnings) candidates.push_back({&feature, &binning});
  }
  std::vector<std::uint16_t> answers(precedents.size());
  std::ranges::transform(precedents, answers.begin(), &Precedent::answer);
  Partition partition(answers, folds_of(graph, precedents));

  std::vector<Level> levels;
  while (levels.size() < most_levels && !candidates.empty()) {
    parallel_for(candidates.size(), 0, [&](std::size_t i) {
      Contender& candidate = candidates[i];
      candidate.gain = std::ranges::max(partition.gains(candidate.coded->codes, *candidate.binning, trial_priors));
    });
    const auto best = std::ranges::max_element(candidates, {}, &Contender::gain);
    const std::vector<double> gains = partition.gains(best->coded->codes, *best->binning, fine_priors);
    const std::size_t choice = std::ranges::max_element(gains) - gains.begin();
    if (gains[choice] <= least_gain * partition.log_loss()) break;
    partition.split(best->coded->codes, *best->binning, fine_priors[choice]);
    levels.push_back(stricter(levels.empty() ? Level{} : levels.back(), best->binning->tolerance, fine_priors[choice]));
    candidates.erase(best);
    level_done();
  }
  std::ranges::reverse(levels);
  return levels;
}

/// The features that a derived part may use beside `written`, a designer's part.
std::vector<Feature> allowed_features(const Schema& schema, const Levels& written, bool same_attributes) {
  std::set<std::uint16_t> seen;
  std::set<std::uint16_t> watched;
  for (const Level& level : written.levels) {
    for (const Tolerance& tolerance : level.tolerances) {
      if (tolerance.feature.has_attribute()) seen.insert(tolerance.feature.attribute);
      if (tolerance.feature.needs_past_values()) watched.insert(tolerance.feature.attribute);
    }
  }
  const bool can_watch_more = watched.size() + most_levels <= History::most_watched;
  std::vector<Feature> features = all_features(schema);
  std::erase_if(features, [&](Feature feature) {
    return (same_attributes && feature.has_attribute() && !seen.contains(feature.attribute)) ||
           (!can_watch_more && feature.needs_past_values() && !watched.contains(feature.attribute));
  });
  return features;
}

/// Derives the levels of those parts that no designer wrote.
void derive_parts(const ActingGraph& graph, Chain& chain, const Progress& progress) {
  const Schema& schema = graph.schema();
  double levels_done = 0;
  const auto level_done = [&] {
    if (progress) progress(++levels_done / (2 * most_levels));
  };
  if (chain.action.derived) {
    chain.action.levels =
        derive_levels(graph, action_precedents(graph), allowed_features(schema, chain.timing, false), level_done);
  }
  levels_done = most_levels;
  if (chain.timing.derived && (!chain.ranked || graph.cases().size() < least_cases_to_time)) {
    const bool same_attributes = !chain.action.derived && !chain.ranked;
    chain.timing.levels = derive_levels(graph, timing_precedents(graph),
                                        allowed_features(schema, chain.action, same_attributes), level_done);
  }
}

}  // namespace

Chain derive_chain(const ActingGraph& graph, Chain chain, const Progress& progress) {
  if (chain.action.derived) chain.ranked = graph.cases().size() >= least_cases_to_rank;
  if (chain.timing.derived) chain.timing.levels.clear();
  chain.ranker = {};
  if (!chain.ranked) {
    derive_parts(graph, chain, progress);
    return chain;
  }

  // The ranker takes longer, so it stays on the caller's thread and gives the progress.
  std::future<float> say = std::async(std::launch::async, [&] {
    derive_parts(graph, chain, {});
    const std::size_t cases = graph.cases().size();
    if (cases < least_cases_to_rank || cases >= least_cases_to_trust) return Ranker().levels_say;
    return try_levels_say(graph, chain.action);
  });
  Ranker ranker = train_ranker(graph, progress);
  ranker.levels_say = say.get();
  chain.ranker = std::move(ranker);
  features_of(chain);  // Refuses a designer's levels that leave the ranker too little history.
  return chain;
}

}  // namespace understudy
