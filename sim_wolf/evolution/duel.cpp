#include "sim_wolf/evolution/duel.hpp"

#include <algorithm>

#include "sim_wolf/levels/level_text.hpp"
#include "sim_wolf/rules/sight.hpp"

namespace understudy::wolf {

Arena::Arena(Opponent opponent, std::size_t behaviours)
    : opponent_(std::move(opponent)), behaviours_(behaviours), schema_(player_schema()) {}

Duel Arena::fight(const Duellist& guard, const Glimpse& start, std::uint64_t seed) const {
  const Terms terms{.level = &arena_level(),
                    .policy = guard.policy,
                    .script = guard.script,
                    .seconds = static_cast<int>(behaviours_) * behaviour_frames / fps};
  World world = start_duel(terms, start, seed);
  const std::unique_ptr<Agent> player = opponent_(child_seed(seed, 0));
  std::vector<double> situation(schema_.attributes.size());
  std::vector<std::int32_t> controls(schema_.controls.size());
  while (world.stage == World::Stage::playing && world.score.kills == 0) {
    observe(world, situation);
    std::ranges::fill(controls, 0);
    player->act(situation, controls);
    for (std::size_t i = 0; i < controls.size(); ++i) {
      controls[i] = std::clamp(controls[i], schema_.controls[i].low, schema_.controls[i].high);
    }
    step(world, read_pad(controls));
  }
  const auto begun = static_cast<std::size_t>((world.frame + behaviour_frames - 1) / behaviour_frames);
  return {world.score.damage_taken, std::min(begun, behaviours_)};
}

}  // namespace understudy::wolf
