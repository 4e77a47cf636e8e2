#pragma once

#include "sim_wolf/drawing/camera.hpp"

namespace understudy::wolf::drawing {

/// Colours the edges of the view after harm or a pick-up, and all of it at the end.
void tint_view(Bitmap& view, const World& world);
/// The crosshair, which marks a hit, and an arc around it toward where harm came from.
void draw_sights(Canvas& canvas, const World& world, const Traces& traces);

}  // namespace understudy::wolf::drawing
