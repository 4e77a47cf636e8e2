#include "replay/clone.hpp"

#include <type_traits>

namespace understudy {

static_assert(std::is_trivially_copyable_v<Clone> && sizeof(Clone) <= 1024);

Decision Clone::act(Situation situation) {
  const std::optional<std::uint32_t> started =
      index_->decide(state_.history, situation, !state_.has_case, state_.random);
  state_.case_index = started.value_or(state_.case_index);
  const ActionId action = index_->action(state_.case_index);
  follow(situation, action, started.has_value());
  state_.has_case = true;
  const Controls controls = index_->controls(state_.case_index, static_cast<std::size_t>(state_.history.held) - 1);
  return {action, started.has_value(), controls, state_.case_index};
}

void Clone::follow(Situation situation, ActionId action, bool starts) {
  index_->features().advance(state_.history, situation, action, starts);
  state_.has_case = false;
}

double Clone::start_probability(Situation situation) const {
  return index_->start_probability(state_.history, situation);
}

void Clone::action_probabilities(Situation situation, std::span<double> probabilities) const {
  index_->action_probabilities(state_.history, situation, probabilities);
}

Explanation Clone::explain(Situation situation) const { return index_->explain(state_.history, situation); }

}  // namespace understudy
