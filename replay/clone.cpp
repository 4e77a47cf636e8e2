#include "replay/clone.hpp"

#include <type_traits>

namespace understudy {

static_assert(std::is_trivially_copyable_v<Clone> && sizeof(Clone) <= 512);

Decision Clone::act(Situation situation) {
  const bool starts = !has_case_ || random_.uniform() < start_probability(situation);
  if (starts) {
    FeatureValues values;
    index_->features().read(history_, situation, values);
    case_index_ = index_->draw(values, history_.last_action, random_.uniform());
  }
  const ActionId action = index_->action(case_index_);
  follow(situation, action, starts);
  has_case_ = true;
  return {action, starts, index_->controls(case_index_, static_cast<std::size_t>(history_.held) - 1), case_index_};
}

void Clone::follow(Situation situation, ActionId action, bool starts) {
  index_->features().advance(history_, situation, action, starts);
  has_case_ = false;
}

double Clone::start_probability(Situation situation) const {
  if (history_.held == 0) return 1;
  FeatureValues values;
  index_->features().read(history_, situation, values);
  return index_->start_probability(values);
}

void Clone::action_probabilities(Situation situation, std::span<double> probabilities) const {
  FeatureValues values;
  index_->features().read(history_, situation, values);
  index_->action_probabilities(values, history_.last_action, probabilities);
}

Explanation Clone::explain(Situation situation) const {
  FeatureValues values;
  index_->features().read(history_, situation, values);
  Explanation told = index_->explain(values, history_.last_action);
  told.start_probability = start_probability(situation);
  return told;
}

}  // namespace understudy
