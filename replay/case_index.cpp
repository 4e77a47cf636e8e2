#include "replay/case_index.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "base/error.hpp"

namespace understudy {
namespace {

using Group = LevelIndex::Group;

std::vector<LevelIndex> index_levels(const ActingGraph& graph, const Levels& levels, const FeatureSet& features,
                                     std::span<const Precedent> precedents, bool keep_cases) {
  const std::vector<double> values = values_at(graph, precedents, features);
  std::vector<std::uint64_t> keys(precedents.size());
  const Level everything;
  const Level* looser = &everything;
  std::vector<LevelIndex> indexed;
  indexed.emplace_back(everything, everything, features, precedents, values, keys, keep_cases);
  for (const Level& level : levels.levels | std::views::reverse)
    indexed.emplace_back(level, *std::exchange(looser, &level), features, precedents, values, keys, keep_cases);
  return indexed;
}

/// What a chain's levels find in one frame. This unrolls p = (cases here + prior x looser p) / (their total + prior).
class Blend {
 public:
  Blend(std::span<const LevelIndex> levels, std::span<const double> values, int barred)
      : values_(values), barred_(barred) {
    std::array<std::uint64_t, Chain::most_levels + 1> keys;
    for (std::size_t i = 0; i < levels.size(); ++i) keys[i] = levels[i].key_of(values, i > 0 ? keys[i - 1] : 0);
    double left = 1;
    for (std::size_t i = levels.size(); i-- > 0 && left > 0;) {
      const std::span<const Group> groups = levels[i].candidates(keys[i], values);
      std::uint64_t total = 0;
      for (const Group& group : groups) total += matches(levels[i], group) ? group.count() : 0;
      if (total == 0) continue;
      const double share = left / (static_cast<double>(total) + levels[i].prior_weight());
      found_[size_++] = {&levels[i], groups.data(), groups.size(), share};
      left = share * levels[i].prior_weight();
    }
  }

  /// Calls `visit(level, group, share)` with every matching group and the probability of each of its precedents,
  /// strictest first, until that returns false.
  void for_each(const auto& visit) const {
    for (const Found& found : std::span(found_).first(size_)) {
      for (const Group& group : std::span(found.groups, found.size)) {
        if (matches(*found.level, group) && !visit(*found.level, group, found.share)) return;
      }
    }
  }

 private:
  struct Found {
    const LevelIndex* level;
    const Group* groups;
    std::size_t size;
    double share;
  };

  bool matches(const LevelIndex& level, const Group& group) const {
    return group.answer != barred_ && level.within_deviations(group, values_);
  }

  std::span<const double> values_;
  int barred_;
  std::array<Found, Chain::most_levels + 1> found_;
  std::size_t size_ = 0;
};

}  // namespace

/// One frame's answers. It lives on the stack, and only as much of its arrays is touched as the schema needs.
class CaseIndex::Lookup {
 public:
  Lookup(const CaseIndex& index, const History& history, Situation situation)
      : index_(index),
        situation_(situation),
        actions_(index.schema_.actions.size()),
        held_(history.held),
        last_action_(history.last_actions[0]) {
    index.features_.read(history, situation, values_);
    if (last_action_ < static_cast<double>(actions_) && !index.can_repeat_[static_cast<std::size_t>(last_action_)])
      barred_ = static_cast<int>(last_action_);
    if (index.ranker_.empty()) return;
    index.ranker_.rank(values_, index.ranker_places_, odds_);
    if (barred_ >= 0) odds_[barred_] = std::numeric_limits<float>::lowest();
    to_odds(std::span(odds_).first(Ranker::padded(actions_)));
  }

  double start_probability() const {
    if (held_ == 0 || index_.schema_.turn_based()) return 1;
    return std::max(learned_start_probability(), index_.known_ground_.least_start(last_action_, held_, situation_));
  }

  /// Works out each action's probability. The functions below need this first.
  Blend weigh_actions() {
    const Blend blend(index_.action_levels_, values_, barred_);
    std::fill_n(counted_.begin(), actions_, 0);
    std::fill_n(weighted_.begin(), actions_, 0);
    blend.for_each([&](const LevelIndex&, const Group& group, double share) {
      counted_[group.answer] += group.count() * share;
      weighted_[group.answer] += group.weight * share;
      return true;
    });
    const bool ranked = !index_.ranker_.empty();
    const double say = index_.ranker_.levels_say;
    if (ranked) {
      std::copy_n(odds_.begin(), actions_, corrected_.begin());
      index_.ranker_.corrections.correct_choice(values_, index_.correction_places_,
                                                std::span(corrected_).first(actions_));
      for (std::size_t a = 0; a < actions_; ++a) odds_total_ += counted_[a] > 0 ? corrected_[a] : 0;
    }
    for (std::size_t a = 0; a < actions_; ++a) {
      chances_[a] = weighted_[a];
      if (ranked && counted_[a] > 0) chances_[a] *= say + (1 - say) * corrected_[a] / (odds_total_ * counted_[a]);
      chances_total_ += chances_[a];
    }
    return blend;
  }

  double probability(std::size_t action) const { return chances_[action] / chances_total_; }

  std::optional<Candidate> candidate(ActionId action) const {
    if (counted_[action] == 0) return std::nullopt;
    return Candidate{action, probability(action), counted_[action],
                     index_.ranker_.empty() ? std::nullopt : std::optional(corrected_[action] / odds_total_),
                     weighted_[action] / counted_[action]};
  }

  /// If rounding leaves a little of a lot over, the last one of all stands.
  std::uint32_t draw(const Blend& blend, Random& random) const {
    std::size_t action = 0;
    double lot = random.uniform() * chances_total_;
    for (std::size_t a = 0; a < actions_ && lot >= 0; ++a) {
      if (counted_[a] > 0) action = a;
      lot -= chances_[a];
    }
    return draw_within(action, blend, random);
  }

  std::uint32_t draw_within(std::size_t action, const Blend& blend, Random& random) const {
    std::uint32_t drawn = 0;
    double lot = random.uniform() * weighted_[action];
    blend.for_each([&](const LevelIndex& level, const Group& group, double share) {
      if (group.answer != action) return true;
      drawn = level.pick(group, lot / share);
      return (lot -= group.weight * share) >= 0;
    });
    return drawn;
  }

 private:
  using ByAction = std::array<double, limits::actions>;

  double learned_start_probability() const {
    if (index_.timing_levels_.empty()) {
      const double starts = std::accumulate(odds_.begin(), odds_.begin() + actions_, 0.0F) *
                            index_.ranker_.corrections.of_starting(values_, index_.correction_places_);
      return index_.long_holds_.temper(starts / (starts + odds_[actions_]), held_, situation_);
    }
    double probability = 0;
    Blend(index_.timing_levels_, values_, -1).for_each([&](const LevelIndex&, const Group& group, double share) {
      probability += group.answer * group.count() * share;
      return true;
    });
    return std::min(probability, 1.0);
  }

  const CaseIndex& index_;
  Situation situation_;
  std::size_t actions_;
  double held_;
  double last_action_;
  int barred_ = -1;  ///< The action under way, if no trainer ever started it again while holding it.
  double odds_total_ = 0;
  double chances_total_ = 0;
  FeatureValues values_;
  Ranker::Logits odds_;
  ByAction corrected_;  ///< The ranker's odds of each action, with their corrections.
  ByAction counted_;    ///< The levels' probability.
  ByAction weighted_;   ///< The same, with each case multiplied by its learned weight.
  ByAction chances_;
};

CaseIndex::CaseIndex(const ActingGraph& graph, const Chain& chain)
    : schema_(graph.schema()),
      features_(features_of(chain)),
      ranker_(chain.ranker),
      known_ground_(graph),
      can_repeat_(repeatable_actions(graph)) {
  if (graph.cases().empty()) throw Error("the graph has no case to act from");
  action_levels_ = index_levels(graph, chain.action, features_, action_precedents(graph), true);
  if (ranker_.empty() || !chain.timing.levels.empty())
    timing_levels_ = index_levels(graph, chain.timing, features_, timing_precedents(graph), false);
  else
    long_holds_ = LongHolds(graph);
  for (const RankerInput& input : ranker_.inputs)
    ranker_places_.push_back(static_cast<std::uint16_t>(features_.index_of(input.feature())));
  for (const RankerInput& input : ranker_.corrections.inputs)
    correction_places_.push_back(static_cast<std::uint16_t>(features_.index_of(input.feature())));

  std::vector<double> weights;
  cases_.reserve(graph.cases().size());
  for (const Case& kept : graph.cases()) {
    const Track& track = graph.sources()[kept.source].track;
    std::uint32_t last = kept.first + kept.hold - 1;
    while (last > kept.first && std::ranges::equal(track.controls_at(last), track.controls_at(last - 1))) --last;
    cases_.push_back({controls_.size(), last - kept.first + 1, kept.action});
    controls_.insert(controls_.end(), track.controls_at(kept.first).data(), track.controls_at(last + 1).data());
    weights.push_back(kept.weight);
  }
  reweigh(weights);
  // A file may hold anything, and a game trusts the ranges.
  for (std::size_t i = 0; i < controls_.size();) {
    for (const Control& control : schema_.controls) {
      controls_[i] = std::clamp(controls_[i], control.low, control.high);
      ++i;
    }
  }
}

double CaseIndex::start_probability(const History& history, Situation situation) const {
  return Lookup(*this, history, situation).start_probability();
}

void CaseIndex::action_probabilities(const History& history, Situation situation,
                                     std::span<double> probabilities) const {
  Lookup lookup(*this, history, situation);
  lookup.weigh_actions();
  for (std::size_t action = 0; action < schema_.actions.size(); ++action)
    probabilities[action] = lookup.probability(action);
}

std::optional<std::uint32_t> CaseIndex::decide(const History& history, Situation situation, bool must_start,
                                               Random& random) const {
  Lookup lookup(*this, history, situation);
  if (!must_start && random.uniform() >= lookup.start_probability()) return std::nullopt;
  return lookup.draw(lookup.weigh_actions(), random);
}

std::optional<std::uint32_t> CaseIndex::draw_case(const History& history, Situation situation, ActionId action,
                                                  Random& random) const {
  if (action >= schema_.actions.size()) return std::nullopt;
  Lookup lookup(*this, history, situation);
  const Blend blend = lookup.weigh_actions();
  if (!lookup.candidate(action)) return std::nullopt;
  return lookup.draw_within(action, blend, random);
}

Explanation CaseIndex::explain(const History& history, Situation situation) const {
  Lookup lookup(*this, history, situation);
  Explanation told{lookup.start_probability(), std::vector<LevelMatch>(action_levels_.size())};
  lookup.weigh_actions().for_each([&](const LevelIndex& level, const Group& group, double share) {
    LevelMatch& match = told.levels[&action_levels_.back() - &level];
    match.cases += group.count();
    match.share += group.count() * share;
    return true;
  });
  while (told.levels[told.matched].cases == 0) ++told.matched;
  for (std::size_t action = 0; action < schema_.actions.size(); ++action) {
    if (const auto candidate = lookup.candidate(static_cast<ActionId>(action))) told.candidates.push_back(*candidate);
  }
  std::ranges::stable_sort(told.candidates, std::greater(), &Candidate::probability);
  return told;
}

void CaseIndex::reweigh(std::span<const double> weights) {
  for (LevelIndex& level : action_levels_) level.reweigh(weights);
}

Controls CaseIndex::controls(std::uint32_t case_index, std::size_t frames) const {
  const Playable& kept = cases_[case_index];
  const std::size_t width = schema_.controls.size();
  return Controls(controls_).subspan(kept.controls_begin + std::min<std::size_t>(frames, kept.frames - 1) * width,
                                     width);
}

}  // namespace understudy
