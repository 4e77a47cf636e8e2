#include "sim_wolf/rules/sight.hpp"

#include <limits>
#include <type_traits>

#include "sim_wolf/rules/hero.hpp"
#include "sim_wolf/rules/space.hpp"

namespace understudy::wolf {
namespace {

constexpr int memory_frames = 2 * fps;

/// The one list of the attributes: calls `visit(name, field, own)` for each, in schema order.
template <class AnySight, class Visitor>
void for_each_attribute(AnySight& sight, Visitor visit) {
  visit("guard", sight.guard, false);
  visit("guard_bearing", sight.guard_bearing, true);
  visit("guard_distance", sight.guard_distance, true);
  visit("sights", sight.sights, true);
  visit("contact", sight.contact, true);
  visit("guards_seen", sight.guards_seen, false);
  visit("guards_left", sight.guards_left, false);
  visit("errand", sight.errand, false);
  visit("waypoint_bearing", sight.waypoint_bearing, true);
  visit("waypoint_distance", sight.waypoint_distance, true);
  visit("bearing", sight.bearing, true);
  visit("off_by", sight.off_by, true);
  visit("door", sight.door, true);
  visit("room_ahead", sight.room_ahead, true);
  visit("room_right", sight.room_right, true);
  visit("room_behind", sight.room_behind, true);
  visit("room_left", sight.room_left, true);
  visit("health", sight.health, false);
  visit("since_hurt", sight.since_hurt, true);
  visit("ammunition", sight.ammunition, true);
  visit("weapon", sight.weapon, true);
  visit("since_shot", sight.since_shot, true);
  visit("x", sight.x, true);
  visit("y", sight.y, true);
  visit("facing", sight.facing, true);
}

using Names = std::vector<std::string>;

Names categories_of(std::optional<int> /*number*/) { return {}; }
Names categories_of(Sights /*sights*/) { return {"none", "off", "on"}; }
Names categories_of(Errand /*errand*/) { return {"guard", "health", "ammunition", "weapon", "exit"}; }
Names categories_of(DoorAhead /*door*/) { return {"none", "shut", "opening", "open"}; }
Names categories_of(Weapon /*weapon*/) { return {"knife", "pistol", "submachine-gun", "machine-gun"}; }
Names categories_of(Threat /*threat*/) {
  return {"none", "unaware", "startled", "retreating", "strafing", "standing", "advancing", "shooting", "stunned"};
}

int tenths_of(Length length) { return divided(std::int64_t{length} * 10, tile); }

Threat threat_of(const World& world, const Guard& guard) {
  if (is_unaware(guard)) return Threat::unaware;
  if (guard.mode == Guard::Mode::startled) return Threat::startled;
  if (is_stunned(world, guard)) return Threat::stunned;
  if (guard.shot_frames > 0) return Threat::shooting;
  return static_cast<Threat>(static_cast<int>(Threat::retreating) + static_cast<int>(guard.behaviour));
}

/// The nearest guard matters most, but one off to the side counts as farther, so that turning to it keeps it the one.
void look_for_guards(const World& world, Sight& sight) {
  const Hero& hero = world.hero;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const Guard& guard : world.guards) {
    if (!knows_of(world, guard)) continue;
    const Angle angle = angle_of(guard.spot - hero.spot);
    const int bearing = turn_between(hero.facing, angle);
    ++sight.guards_seen;
    const Length distance = extent(guard.spot - hero.spot, angle);
    const std::int64_t remoteness = std::int64_t{distance} * (quarter_turn + std::abs(bearing));
    if (remoteness >= least) continue;
    least = remoteness;
    sight.guard = threat_of(world, guard);
    sight.guard_bearing = degrees_of(bearing);
    sight.guard_distance = tenths_of(distance);
    sight.sights = std::abs(bearing) <= firing_cone ? Sights::on : Sights::off;
  }
}

int room_toward(const World& world, Spot half_tile) {
  Spot spot = world.hero.spot + half_tile;
  int room = 0;
  for (; room < 20 && !is_solid(world, cell_of(spot)); room += 5) spot = spot + half_tile;
  return room;
}

DoorAhead door_state(const World& world) {
  const std::optional<std::size_t> index = door_ahead(world);
  if (!index) return DoorAhead::none;
  const Door& door = world.doors[*index];
  if (door.openness == door_travel_frames) return DoorAhead::open;
  return door.stay > 0 ? DoorAhead::opening : DoorAhead::shut;
}

}  // namespace

Sight sight_of(const World& world) {
  const Hero& hero = world.hero;
  const Spot ahead = along(hero.facing, tile / 2);
  Sight sight{.contact = std::min(memory_frames, hero.contact_frames),
              .guards_left = guards_left(world),
              .door = door_state(world),
              .room_ahead = room_toward(world, ahead),
              .room_right = room_toward(world, {-ahead.y, ahead.x}),
              .room_behind = room_toward(world, {-ahead.x, -ahead.y}),
              .room_left = room_toward(world, {ahead.y, -ahead.x}),
              .health = hero.health,
              .since_hurt = std::min(memory_frames, world.frame - hero.hurt_at),
              .ammunition = hero.ammunition,
              .weapon = hero.weapon,
              .since_shot = std::min(memory_frames, world.frame - hero.fired_at),
              .x = tenths_of(hero.spot.x),
              .y = tenths_of(hero.spot.y),
              .facing = degrees_of(hero.facing) % 360};
  look_for_guards(world, sight);
  if (const std::optional<Route> route = route_of(world)) {
    const Angle angle = angle_of(route->waypoint - hero.spot);
    sight.errand = route->errand;
    sight.waypoint_bearing = degrees_of(turn_between(hero.facing, angle));
    sight.waypoint_distance = tenths_of(extent(route->waypoint - hero.spot, angle));
  }
  sight.bearing = sight.guard_bearing.value_or(sight.waypoint_bearing);
  sight.off_by = std::abs(sight.bearing);
  return sight;
}

Sight read_sight(Situation situation) {
  Sight sight;
  std::size_t index = 0;
  for_each_attribute(sight, [&]<class Field>(const char* /*name*/, Field& field, bool /*own*/) {
    const double value = situation[index++];
    if (!is_unknown(value)) field = static_cast<Field>(static_cast<int>(value));
  });
  return sight;
}

void observe(const World& world, std::span<double> situation) {
  const Sight sight = sight_of(world);
  std::size_t index = 0;
  for_each_attribute(sight, [&]<class Field>(const char* /*name*/, const Field& field, bool /*own*/) {
    if constexpr (std::is_class_v<Field>) {
      situation[index++] = field ? *field : unknown;
    } else {
      situation[index++] = static_cast<int>(field);
    }
  });
}

Schema player_schema() {
  Schema schema{.game = "wolf",
                .role = "shooter",
                .fps = fps,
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

double reward_of(const World& world) { return world.reward; }

std::optional<Spot> waypoint_of(const World& world) {
  const std::optional<Route> route = route_of(world);
  return route ? std::optional(route->waypoint) : std::nullopt;
}

}  // namespace understudy::wolf
