#pragma once

#include <cstdint>

#include "sim_wolf/drawing/model.hpp"
#include "sim_wolf/rules/level.hpp"

namespace understudy::wolf::drawing {

enum class Prop : std::uint8_t {
  shut_exit,  ///< A ladder under a sign.
  open_exit,
  alarm,   ///< Over a startled guard.
  shadow,  ///< Under a guard.
  halo,    ///< This and the flare are white light, around the lens's axis, and half a tile in radius.
  flare,
};

// All are seen through level_lens, and made at the first call.
const Sprite& sprite_of(Item item);
const Sprite& sprite_of(Ornament ornament);
const Sprite& sprite_of(Prop prop);

/// The height of the flames in a lamp or a chandelier.
inline constexpr float flame_height = 1.04F;

}  // namespace understudy::wolf::drawing
