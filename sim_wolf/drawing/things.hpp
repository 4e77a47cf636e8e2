#pragma once

#include "sim_wolf/drawing/model.hpp"
#include "sim_wolf/drawing/rooms.hpp"

namespace understudy::wolf::drawing {

/// How a sprite is put into the view.
struct Pasting {
  Point axis;       ///< Where the axis of its lens falls, in pixels.
  float scale = 1;  ///< The view's pixels to one of its own.
  Rgb light{1, 1, 1};
  float depth = 0;  ///< Walls nearer than this hide it.
};

void paste(Bitmap& view, const Depths& depths, const Sprite& sprite, const Pasting& pasting);

/// The light of a gun's flare, which is white at the heart.
inline constexpr Rgb flare_light{2.6F, 1.7F, 0.8F};

/// Guards, items, ornaments and the exit, from the farthest to the nearest.
void draw_things(Bitmap& view, const Depths& depths, const World& world, const Scenery& scenery, const Camera& camera);

}  // namespace understudy::wolf::drawing
