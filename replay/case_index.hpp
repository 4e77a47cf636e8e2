#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "capture/acting_graph.hpp"
#include "replay/chain.hpp"
#include "replay/explanation.hpp"
#include "replay/known_ground.hpp"
#include "replay/level_index.hpp"
#include "replay/long_holds.hpp"

namespace understudy {

/// A graph and its chain, compiled for play. Independent of the graph; any number of clones and threads may share it
/// while it is const.
class CaseIndex {
 public:
  /// Throws Error if the graph has no case. The chain must be for the graph's schema.
  CaseIndex(const ActingGraph& graph, const Chain& chain);

  const Schema& schema() const { return schema_; }
  const FeatureSet& features() const { return features_; }

  /// The probability that a new action starts in this frame.
  double start_probability(const History& history, Situation situation) const;
  /// Writes each action's probability, given that one starts.
  void action_probabilities(const History& history, Situation situation, std::span<double> probabilities) const;
  /// Draws, by those very probabilities, the case to start. None is to go on, which `must_start` rules out.
  std::optional<std::uint32_t> decide(const History& history, Situation situation, bool must_start,
                                      Random& random) const;
  /// Draws the case as decide() would, given that it starts `action`. None if no case of that action can start here.
  std::optional<std::uint32_t> draw_case(const History& history, Situation situation, ActionId action,
                                         Random& random) const;
  Explanation explain(const History& history, Situation situation) const;

  /// Takes one learned weight for each case, in time proportional to their number.
  void reweigh(std::span<const double> weights);

  ActionId action(std::uint32_t case_index) const { return cases_[case_index].action; }
  /// What the trainer pressed `frames` into the case; past its end, what they pressed last. Within the schema's ranges.
  Controls controls(std::uint32_t case_index, std::size_t frames) const;

 private:
  class Lookup;

  struct Playable {
    std::size_t controls_begin = 0;
    std::uint32_t frames = 0;  ///< Of controls, up to their last change.
    ActionId action = 0;
  };

  Schema schema_;
  FeatureSet features_;
  std::vector<LevelIndex> action_levels_;  ///< Loosest first, from the one that matches everything.
  std::vector<LevelIndex> timing_levels_;  ///< Likewise. None if the ranker says when to act.
  Ranker ranker_;
  LongHolds long_holds_;
  KnownGround known_ground_;
  std::vector<std::uint16_t> ranker_places_;  ///< Of its inputs, in features_.
  std::vector<std::uint16_t> correction_places_;
  std::vector<Playable> cases_;
  std::vector<std::int32_t> controls_;
  std::vector<bool> can_repeat_;
};

}  // namespace understudy
