#include "sim_wolf/rules/perception.hpp"

#include "sim_wolf/rules/space.hpp"

namespace understudy::wolf {
namespace {

constexpr Length always_noticed = tile * 3 / 2;
constexpr int slowest_reaction = 54;
constexpr int most_doubt = 50;

const Room& room_of(const World& world, Spot spot) {
  return world.terms.level->rooms[world.terms.level->room_at(spot)];
}

int range_of(const World& world, const Guard& guard) { return std::max(1, tiles_between(guard.spot, world.hero.spot)); }

/// How loud the player's feet are.
int footfall(const Hero& hero) {
  if (hero.is_running) return 4;
  return hero.is_moving ? 1 : 0;
}

}  // namespace

bool notices(World& world, const Guard& guard) {
  const Hero& hero = world.hero;
  if (gap_between(hero.spot, guard.spot) <= always_noticed) return true;
  const bool is_in_view = extent(hero.spot - guard.spot, guard.facing) > 0 && has_line(world, guard.spot, hero.spot);
  if (is_original(world.terms)) return is_in_view;

  // Times in a hundred seconds, at one tile.
  const Room& room = room_of(world, hero.spot);
  int rate = is_in_view ? 8 * room.light : 0;
  if (&room == &room_of(world, guard.spot)) rate += footfall(hero) * room.acoustics;
  return rate > 0 && world.random.chance(rate, 100 * fps * range_of(world, guard));
}

void startle(World& world, Guard& guard) {
  guard.mode = Guard::Mode::startled;
  guard.clock = world.random.between(1, slowest_reaction);
}

void spread_gunfire(World& world) {
  const Level& level = *world.terms.level;
  const std::uint64_t joined = joined_rooms(world, level.room_at(world.hero.spot));
  for (Guard& guard : world.guards) {
    if (!is_unaware(guard) || (joined >> level.room_at(guard.spot) & 1) == 0) continue;
    if (is_original(world.terms) ||
        world.random.chance(10 * room_of(world, guard.spot).acoustics, 100 * range_of(world, guard))) {
      startle(world, guard);
    }
  }
}

Glimpse glimpse_of(World& world, const Guard& guard) {
  const Hero& hero = world.hero;
  int doubt = most_doubt;
  if (has_line(world, guard.spot, hero.spot)) {
    doubt = std::min(doubt, tiles_between(guard.spot, hero.spot) * (150 - room_of(world, hero.spot).light) / 25);
  }
  const auto guess = [&](int truth, int least) {
    return std::clamp(truth + world.random.between(-doubt, doubt), least, 100);
  };
  Glimpse glimpse{guard.health, guess(hero.health, 1), hero.weapon, guess(hero.ammunition, 0)};
  if (world.random.chance(doubt, 100)) {
    glimpse.weapon = static_cast<Weapon>((static_cast<int>(hero.weapon) + world.random.between(1, 3)) % 4);
  }
  return glimpse;
}

}  // namespace understudy::wolf
