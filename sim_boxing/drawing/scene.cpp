#include "sim_boxing/drawing/scene.hpp"

#include "agents/shapes.hpp"

namespace understudy::boxing {

void draw_scene(Canvas& canvas, const Fight& fight, const Viewpoint& /*viewpoint*/) {
  canvas.gradient({0, 0, Canvas::width, Canvas::height}, {10, 12, 24}, {30, 34, 52});
  fill_box(canvas, {370, 70, 540, 540}, {200, 205, 215}, 8);
  for (std::size_t seat = 0; seat < 2; ++seat) {
    const Boxer& boxer = fight.boxers[seat];
    const Colour colour = seat == 0 ? Colour{214, 48, 49} : Colour{40, 110, 220};
    const Point at{640 + static_cast<float>(boxer.position.x) / 10, 340 - static_cast<float>(boxer.position.y) / 10};
    fill_ellipse(canvas, at, 30, 30, colour);
    fill_box(canvas, {seat == 0 ? 40.0F : 940.0F, 30, 0.3F * static_cast<float>(boxer.health), 20}, colour);
  }
}

}  // namespace understudy::boxing
