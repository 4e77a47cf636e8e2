#include "sim_wolf/drawing/scene.hpp"

#include <fmt/core.h>

namespace understudy::wolf {

void draw_scene(Canvas& canvas, const World& world, const Traces& traces, const Viewpoint& /*viewpoint*/) {
  canvas.gradient({0, 0, Canvas::width, Canvas::height}, {20, 20, 26}, {40, 36, 32});
  canvas.text(fmt::format("{}: frame {}, health {}", world.terms.level->rooms[traces.room].name, world.frame,
                          world.hero.health),
              {40, 40}, {});
}

}  // namespace understudy::wolf
