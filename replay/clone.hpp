#pragma once

#include <cstdint>
#include <span>

#include "base/random.hpp"
#include "replay/case_index.hpp"

namespace understudy {

/// What a clone does in one frame.
struct Decision {
  ActionId action = 0;
  bool starts = false;
  Controls controls;             ///< Lives as long as the index.
  std::uint32_t case_index = 0;  ///< The recorded case that it is playing back.
};

/// Acts from a CaseIndex, which must outlive it, for one track. A small plain value: copy it to roll back.
/// Playing allocates nothing.
class Clone {
 public:
  /// All that changes in play.
  struct State {
    Random random;
    History history;
    std::uint32_t case_index = 0;  ///< The case under way, if `has_case`.
    bool has_case = false;
  };

  Clone(const CaseIndex& index, std::uint64_t seed) : Clone(index, State{.random = Random(seed)}) {}
  /// `state` is that of a clone of the same index.
  Clone(const CaseIndex& index, const State& state) : index_(&index), state_(state) {}

  const State& state() const { return state_; }

  /// Plays the next frame.
  Decision act(Situation situation);
  /// Instead of act(): takes what someone else did in the next frame as its own past.
  void follow(Situation situation, ActionId action, bool starts);

  /// What act() would draw from in this situation.
  double start_probability(Situation situation) const;
  void action_probabilities(Situation situation, std::span<double> probabilities) const;
  /// Why, for people to read. This allocates.
  Explanation explain(Situation situation) const;

 private:
  const CaseIndex* index_;
  State state_;
};

}  // namespace understudy
