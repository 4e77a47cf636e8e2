#pragma once

#include <array>

#include "sim_wolf/drawing/camera.hpp"
#include "sim_wolf/drawing/scenery.hpp"

namespace understudy::wolf::drawing {

/// For each column of the view, the tiles ahead to its wall or door.
using Depths = std::array<float, view_columns>;

/// Covers the view with walls, doors, floor and ceiling.
Depths draw_rooms(Bitmap& view, const World& world, const Scenery& scenery, const Camera& camera);

}  // namespace understudy::wolf::drawing
