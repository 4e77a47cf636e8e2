#include "sim_wolf/rules/route.hpp"

#include "sim_wolf/rules/hero.hpp"
#include "sim_wolf/rules/space.hpp"

namespace understudy::wolf {
namespace {

constexpr int anywhere = Paths::no_way;
constexpr int close_by = 7 * Paths::straight;
constexpr int most_tiles_ahead = 10;

Errand errand_for(Item item) {
  if (item >= Item::submachine_gun) return Errand::weapon;
  return item >= Item::first_aid ? Errand::health : Errand::ammunition;
}

/// How far it is worth going for an item, as a cost of Paths.
int worth_of(const Hero& hero, Item item) {
  if (!has_use_for(hero, item)) return 0;
  if (errand_for(item) == Errand::weapon) return 2 * close_by;
  if (errand_for(item) == Errand::ammunition) {
    if (hero.ammunition < 4) return anywhere;
    return hero.ammunition <= most_ammunition - 8 ? close_by : 0;
  }
  if (hero.health <= 50) return anywhere;
  return hero.health <= (item == Item::food ? 90 : 75) ? 2 * close_by : 0;
}

std::optional<Route> goal_of(const World& world) {
  const Level& level = *world.terms.level;
  if (guards_left(world) == 0) {
    return level.exit ? std::optional(Route{Errand::exit, middle_of(*level.exit)}) : std::nullopt;
  }
  std::optional<Route> route;
  int least = anywhere;
  const auto consider = [&](Errand errand, Spot spot, int worth) {
    const int cost = level.paths.cost(cell_of(spot), cell_of(world.hero.spot));
    if (cost >= std::min(least, worth)) return;
    least = cost;
    route = Route{errand, spot};
  };
  for (const auto& [item, spot] : world.items) consider(errand_for(item), spot, worth_of(world.hero, item));
  if (route) return route;
  for (const Guard& guard : world.guards) {
    if (guard.mode != Guard::Mode::dead) consider(Errand::guard, guard.spot, anywhere);
  }
  return route;
}

Spot waypoint_toward(const World& world, Spot goal) {
  const Spot from = world.hero.spot;
  if (has_lane(world, from, goal)) return goal;
  const Paths& paths = world.terms.level->paths;
  const Cell last = cell_of(goal);
  Cell cell = paths.next(cell_of(from), last);
  for (int ahead = 1; ahead < most_tiles_ahead && cell != last && !is_solid(world, cell); ++ahead) {
    const Cell next = paths.next(cell, last);
    if (!has_lane(world, from, middle_of(next))) break;
    cell = next;
  }
  return middle_of(cell);
}

}  // namespace

std::optional<Route> route_of(const World& world) {
  std::optional<Route> route = goal_of(world);
  if (route) route->waypoint = waypoint_toward(world, route->goal);
  return route;
}

}  // namespace understudy::wolf
