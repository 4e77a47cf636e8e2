#include "agents/learning_clone.hpp"

#include <algorithm>

#include "agents/clone_entrant.hpp"
#include "agents/game.hpp"
#include "capture/lessons.hpp"

namespace understudy {

struct LearningClone::Shared {
  Shared(CloneFile clone, const ReinforcementSettings& settings)
      : file(std::move(clone)), index(file.graph, file.chain), reinforcer(file.graph, settings, online_patience) {
    index.reweigh(reinforcer.weights());
  }

  CloneFile file;
  CaseIndex index;
  Reinforcer reinforcer;
  Observer observer;
  std::size_t updates = 0;
};

class LearningClone::Learner : public Agent {
 public:
  Learner(std::shared_ptr<Shared> shared, const GameState& state, std::size_t seat, std::uint64_t seed)
      : shared_(std::move(shared)), state_(state), seat_(seat), clone_(shared_->index, seed) {}

  void act(Situation situation, std::span<std::int32_t> controls) override {
    const Clone before = clone_;
    const Decision decision = clone_.act(situation);
    std::ranges::copy(decision.controls, controls.begin());
    if (decision.starts) trail_.start(situation, decision.case_index);
    if (shared_->observer) shared_->observer(before, situation, decision);
  }

  void receive(double reward) override {
    trail_.add_frame(reward);
    Reinforcer& reinforcer = shared_->reinforcer;
    if (const std::optional<Outcome> outcome = state_.outcome()) {
      reinforcer.count_match(outcome->winner == seat_);
      reinforcer.learn({&trail_, 1});
    } else if (!reinforcer.learn_so_far(trail_)) {
      return;
    }
    shared_->index.reweigh(reinforcer.weights());
    ++shared_->updates;
  }

 private:
  std::shared_ptr<Shared> shared_;
  const GameState& state_;
  std::size_t seat_;
  Clone clone_;
  Trail trail_;
};

LearningClone::LearningClone(CloneFile file, const Schema& seat, std::string name,
                             const ReinforcementSettings& settings)
    : name_(std::move(name)) {
  check_fits(file.graph.schema(), seat);
  shared_ = std::make_shared<Shared>(std::move(file), settings);
}

Entrant LearningClone::entrant() const {
  return {{name_, Kind::clone},
          [shared = shared_](const GameState& state, std::size_t seat, std::uint64_t seed) {
            return std::make_unique<Learner>(shared, state, seat, seed);
          },
          trainers_of(shared_->file.graph),
          {},
          lessons_of(shared_->file.graph)};
}

void LearningClone::observe(Observer observer) { shared_->observer = std::move(observer); }

const CloneFile& LearningClone::file() {
  shared_->file.graph.reweigh(shared_->reinforcer.weights());
  return shared_->file;
}

std::size_t LearningClone::updates() const { return shared_->updates; }

}  // namespace understudy
