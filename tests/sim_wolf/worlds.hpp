#pragma once

#include <string>

#include "sim_wolf/levels/level_text.hpp"
#include "sim_wolf/rules/world.hpp"

namespace understudy::test {

/// From a map, and any sections after it. The player faces east.
inline wolf::Level level_of(const std::string& map) {
  return wolf::read_level("version = 1\n[map]" + map, "test.level");
}

/// 30 tiles by 9. The player is at (2.5, 4.5), and the guard at (30.5, 4.5) looks away.
inline wolf::Level hall(int light = 100, int acoustics = 50) {
  const std::string wall = "\n" + std::string(32, '#');
  const std::string floor = "\n#" + std::string(30, '.') + "#";
  const std::string side = floor + floor + floor;
  return level_of(wall + side + "\n#a@" + std::string(27, '.') + ">#" + side + floor + floor + wall +
                  "\n[room a]\nlight = " + std::to_string(light) + "\nacoustics = " + std::to_string(acoustics));
}

inline double in_tiles(wolf::Length length) { return length / double{wolf::tile}; }

/// Puts the first guard so many tiles east of the player.
inline wolf::World facing_guard(const wolf::Terms& terms, double tiles, wolf::Guard::Mode mode,
                                std::uint64_t seed = 1) {
  wolf::World world = wolf::start_world(terms, seed);
  world.guards[0].spot = world.hero.spot + wolf::Spot{static_cast<wolf::Length>(tiles * wolf::tile), 0};
  world.guards[0].mode = mode;
  return world;
}

inline void hold(wolf::World& world, const wolf::Pad& pad, int frames) {
  for (int frame = 0; frame < frames; ++frame) wolf::step(world, pad);
}

/// The mean of `trial(seed)` over so many seeds.
template <class Trial>
double mean_over(int seeds, const Trial& trial) {
  double sum = 0;
  for (int seed = 0; seed < seeds; ++seed) sum += trial(child_seed(7, seed));
  return sum / seeds;
}

}  // namespace understudy::test
