#pragma once

#include "sim_boxing/drawing/camera.hpp"
#include "sim_boxing/drawing/figure.hpp"

namespace understudy::boxing {

/// Both boxers with their shadows, interleaved so that a glove covers the body that it hits.
void draw_bodies(Canvas& canvas, const Camera& camera, const Fight& fight, const std::array<Figure, 2>& figures);

}  // namespace understudy::boxing
