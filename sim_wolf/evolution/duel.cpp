#include "sim_wolf/evolution/duel.hpp"

#include <algorithm>

#include "sim_wolf/levels/level_text.hpp"
#include "sim_wolf/rules/sight.hpp"

namespace understudy::wolf {

Driver::Driver(std::unique_ptr<Agent> agent, const Schema& schema)
    : agent_(std::move(agent)),
      schema_(schema),
      situation_(schema.attributes.size()),
      controls_(schema.controls.size()) {}

void Driver::play_frame(World& world) {
  observe(world, situation_);
  std::ranges::fill(controls_, 0);
  agent_->act(situation_, controls_);
  for (std::size_t i = 0; i < controls_.size(); ++i) {
    controls_[i] = std::clamp(controls_[i], schema_.controls[i].low, schema_.controls[i].high);
  }
  step(world, read_pad(controls_));
}

Arena::Arena(Opponent opponent, std::size_t behaviours)
    : opponent_(std::move(opponent)), behaviours_(behaviours), schema_(player_schema()) {}

Duel Arena::fight(const Duellist& guard, const Glimpse& start, std::uint64_t seed) const {
  const Terms terms{.level = &arena_level(),
                    .policy = guard.policy,
                    .script = guard.script,
                    .seconds = static_cast<int>(behaviours_) * behaviour_frames / fps};
  World world = start_duel(terms, start, seed);
  Driver player(opponent_(child_seed(seed, 0)), schema_);
  while (world.stage == World::Stage::playing && world.score.kills == 0) player.play_frame(world);
  const auto begun = static_cast<std::size_t>((world.frame + behaviour_frames - 1) / behaviour_frames);
  return {world.score.damage_taken, std::min(begun, behaviours_)};
}

}  // namespace understudy::wolf
