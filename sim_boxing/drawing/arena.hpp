#pragma once

#include "sim_boxing/drawing/camera.hpp"

namespace understudy::boxing {

/// The crowd, the floor and the far ropes. Covers the whole canvas.
void draw_arena(Canvas& canvas, const Camera& camera, const Traces& traces);
/// The ropes and posts on the camera's side, which fade as they come between it and the boxers.
void draw_near_ropes(Canvas& canvas, const Camera& camera);

}  // namespace understudy::boxing
