#pragma once

#include "sim_wolf/drawing/camera.hpp"

namespace understudy::wolf::drawing {

/// The player's weapon, as it is drawn, carried and used. `light` is that of the place where the player stands.
void draw_hands(Bitmap& view, const World& world, const Traces& traces, const Camera& camera, Rgb light);

}  // namespace understudy::wolf::drawing
