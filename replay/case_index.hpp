#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "capture/acting_graph.hpp"
#include "replay/chain.hpp"
#include "replay/explanation.hpp"
#include "replay/level_index.hpp"

namespace understudy {

/// A graph and its chain, compiled for play. Independent of the graph; any number of clones and threads may share it
/// while it is const. `values` below are those of features().
class CaseIndex {
 public:
  /// Throws Error if the graph has no case. The chain must be for the graph's schema.
  CaseIndex(const ActingGraph& graph, const Chain& chain);

  const Schema& schema() const { return schema_; }
  const FeatureSet& features() const { return features_; }

  /// The probability that a new action starts in this frame.
  double start_probability(std::span<const double> values) const;
  /// Writes each action's probability, given that one starts after `last_action`, which may be unknown.
  void action_probabilities(std::span<const double> values, double last_action, std::span<double> probabilities) const;
  /// Draws a case of the graph by those very probabilities. `uniform` is from 0 up to 1.
  std::uint32_t draw(std::span<const double> values, double last_action, double uniform) const;
  Explanation explain(std::span<const double> values, double last_action) const;

  /// Takes one learned weight for each case, in time proportional to their number.
  void reweigh(std::span<const double> weights);

  ActionId action(std::uint32_t case_index) const { return cases_[case_index].action; }
  /// What the trainer pressed `frames` into the case; past its end, what they pressed last.
  Controls controls(std::uint32_t case_index, std::size_t frames) const;

 private:
  struct Playable {
    double weight = 1;
    std::size_t controls_begin = 0;
    std::uint32_t frames = 0;  ///< Of controls, up to their last change.
    ActionId action = 0;
  };

  /// An action that cannot follow itself, because no trainer ever started it again while holding it; or -1.
  int barred(double last_action) const;

  Schema schema_;
  FeatureSet features_;
  std::vector<LevelIndex> action_levels_;
  std::vector<LevelIndex> timing_levels_;
  std::vector<Playable> cases_;
  std::vector<std::int32_t> controls_;
  std::vector<bool> can_repeat_;
};

}  // namespace understudy
