#include "sim_boxing/rules/sight.hpp"

#include <algorithm>
#include <type_traits>

namespace understudy::boxing {
namespace {

/// The one list of the attributes: calls `visit(name, field, own)` for each, in schema order.
template <class AnySight, class Visitor>
void for_each_attribute(AnySight& sight, Visitor visit) {
  visit("distance", sight.distance, false);
  visit("opponent_move", sight.opponent_move, false);
  visit("opponent_phase", sight.opponent_phase, false);
  visit("opponent_frame", sight.opponent_frame, false);
  visit("opponent_footwork", sight.opponent_footwork, false);
  visit("opponent_health", sight.opponent_health, false);
  visit("opponent_stamina", sight.opponent_stamina, false);
  visit("opponent_ropes", sight.opponent_ropes, false);
  visit("move", sight.move, true);
  visit("phase", sight.phase, true);
  visit("busy", sight.busy, true);
  visit("health", sight.health, false);
  visit("stamina", sight.stamina, true);
  visit("ropes", sight.ropes, true);
  visit("open_side", sight.open_side, true);
  visit("x", sight.x, true);
  visit("y", sight.y, true);
  visit("facing", sight.facing, true);
  visit("seconds_left", sight.seconds_left, false);
}

using Names = std::vector<std::string>;

Names categories_of(int /*number*/) { return {}; }
Names categories_of(Phase /*phase*/) { return {"none", "wind-up", "active", "recovery", "missed"}; }
Names categories_of(Footwork /*footwork*/) { return {"still", "advancing", "retreating", "circling"}; }
Names categories_of(Side /*side*/) { return {"left", "right"}; }
Names categories_of(Move /*move*/) {
  return {"ready",      "jab",       "cross",         "hook",       "uppercut",  "body-jab",
          "body-cross", "body-hook", "body-uppercut", "block-high", "block-low", "lean",
          "duck",       "hit-high",  "hit-low",       "stunned",    "down",      "waiting"};
}

/// Rounded up, so that 0 means none at all.
int percent(int amount) { return (amount * 100 + full - 1) / full; }

int room_behind(const Boxer& boxer) {
  const auto room = [](int place, int facing) {
    return facing == 0 ? 2 * ring_limit : (ring_limit + (facing > 0 ? place : -place)) * unit / std::abs(facing);
  };
  return std::min(room(boxer.position.x, boxer.facing.x), room(boxer.position.y, boxer.facing.y)) / 10;
}

Footwork footwork_of(const Boxer& boxer) {
  if (std::abs(boxer.right_speed) > std::max(lunge_speed, std::abs(boxer.forward_speed))) return Footwork::circling;
  if (std::abs(boxer.forward_speed) <= lunge_speed) return Footwork::still;
  return boxer.forward_speed > 0 ? Footwork::advancing : Footwork::retreating;
}

}  // namespace

Sight sight_of(const Fight& fight, std::size_t seat) {
  const Boxer& self = fight.boxers[seat];
  const Boxer& opponent = fight.boxers[1 - seat];
  return {.distance = length(opponent.position - self.position) / 10,
          .opponent_move = opponent.move,
          .opponent_phase = phase_of(opponent),
          .opponent_frame = std::min(opponent.frame, frames_per_second),
          .opponent_footwork = footwork_of(opponent),
          .opponent_health = percent(opponent.health),
          .opponent_stamina = percent(opponent.stamina),
          .opponent_ropes = room_behind(opponent),
          .move = self.move,
          .phase = phase_of(self),
          .busy = self.busy,
          .health = percent(self.health),
          .stamina = percent(self.stamina),
          .ropes = room_behind(self),
          .open_side = extent(self.position, left_of(self.facing)) < 0 ? Side::left : Side::right,
          .x = divided(self.position.x, 10),
          .y = divided(self.position.y, 10),
          .facing = degrees_of(self.facing),
          .seconds_left = (fight.clock + frames_per_second - 1) / frames_per_second};
}

Sight read_sight(Situation situation) {
  Sight sight;
  std::size_t index = 0;
  for_each_attribute(sight, [&]<class Field>(const char* /*name*/, Field& field, bool /*own*/) {
    field = static_cast<Field>(static_cast<int>(situation[index++]));
  });
  return sight;
}

void write_sight(const Sight& sight, std::span<double> situation) {
  std::size_t index = 0;
  for_each_attribute(
      sight, [&](const char* /*name*/, auto field, bool /*own*/) { situation[index++] = static_cast<int>(field); });
}

Schema boxer_schema() {
  Schema schema{.game = "boxing",
                .role = "boxer",
                .fps = frames_per_second,
                .actions = schema_actions(),
                .controls = schema_controls(),
                .pose = {"x", "y", "facing"}};
  const Sight sight;
  for_each_attribute(sight, [&]<class Field>(const char* name, Field field, bool own) {
    const auto type = std::is_enum_v<Field> ? Attribute::Type::category : Attribute::Type::number;
    schema.attributes.push_back({name, type, categories_of(field), own});
  });
  return schema;
}

}  // namespace understudy::boxing
