#pragma once

#include "sim_wolf/drawing/camera.hpp"
#include "sim_wolf/drawing/scenery.hpp"

namespace understudy::wolf::drawing {

/// The level from above, in place of the view. A room that the player has not seen is only an outline, and living
/// guards show only in the player's own room, so that the map gives nothing away. `view` is for it to work in.
void draw_map(Canvas& canvas, Bitmap& view, const World& world, const Traces& traces, const Scenery& scenery);

}  // namespace understudy::wolf::drawing
