#include "replay/clone.hpp"

#include <type_traits>

namespace understudy {

static_assert(std::is_trivially_copyable_v<Clone> && sizeof(Clone) <= 1024);

Decision Clone::act(Situation situation) {
  const std::optional<std::uint32_t> started = index_->decide(history_, situation, !has_case_, random_);
  case_index_ = started.value_or(case_index_);
  const ActionId action = index_->action(case_index_);
  follow(situation, action, started.has_value());
  has_case_ = true;
  const Controls controls = index_->controls(case_index_, static_cast<std::size_t>(history_.held) - 1);
  return {action, started.has_value(), controls, case_index_};
}

void Clone::follow(Situation situation, ActionId action, bool starts) {
  index_->features().advance(history_, situation, action, starts);
  has_case_ = false;
}

double Clone::start_probability(Situation situation) const { return index_->start_probability(history_, situation); }

void Clone::action_probabilities(Situation situation, std::span<double> probabilities) const {
  index_->action_probabilities(history_, situation, probabilities);
}

Explanation Clone::explain(Situation situation) const { return index_->explain(history_, situation); }

}  // namespace understudy
