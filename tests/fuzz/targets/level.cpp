#include "sim_wolf/levels/level_text.hpp"
#include "sim_wolf/rules/sight.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace understudy::fuzz {
namespace {

/// Runs about in it for two seconds, shooting.
void try_level(std::string_view input) {
  static const std::size_t attributes = wolf::player_schema().attributes.size();
  const wolf::Level parsed = wolf::read_level(input, "input.level");
  without_refusal([&] {
    wolf::World world = wolf::start_world({.level = &parsed}, 1);
    std::vector<double> situation(attributes);
    for (int frame = 0; frame < 2 * wolf::fps; ++frame) {
      wolf::observe(world, situation);
      wolf::step(world, {.walk = wolf::Pad::full, .turn = frame / 2, .run = true, .fire = frame % 2 == 0, .use = true});
    }
  });
}

std::vector<std::string> level_seeds() {
  // The castle is slow to read, so a small level has every sort of mark too.
  const std::string small =
      "version = 1\npatrol = 1 2\n[map]\n#BWSMFO##\n#@+|.a1.#\n#%/#....#\n#-##.^.2#\n#=:#!*;~#\n#b.|...X#\n#########\n"
      "[room a]\nguards = 2\npatrolling = 1\n[room b]\nname = \"Hall\"\nlight = 0\n";
  return {std::string(wolf::castle_text()), std::string(wolf::arena_text()), small};
}

}  // namespace

const Target level{"level", try_level, level_seeds};

}  // namespace understudy::fuzz
