#pragma once

#include <cstdint>

#include "sim_wolf/drawing/bitmap.hpp"
#include "sim_wolf/rules/level.hpp"

namespace understudy::wolf::drawing {

/// A texture is 2 to this power pixels each way, and covers one face of a tile.
inline constexpr int texture_bits = 8;
inline constexpr int texture_size = 1 << texture_bits;

/// The kinds of Wall that a room can be built of. The rest are set into one of these.
inline constexpr int plain_walls = static_cast<int>(Wall::banner);

enum class Surface : std::uint8_t {
  flagstones,
  quarry_tiles,
  boards,
  marble,
  cobbles,
  vault,
  rafters,
  door,
  jamb,
  landing,  ///< The floor at the exit.
  hatch,    ///< The ceiling there.
};

/// All textures are painted at the first call of either. A banner or a window is set into a wall of `setting`.
const Pyramid& texture_of(Wall wall, Wall setting);
const Pyramid& texture_of(Surface surface);

}  // namespace understudy::wolf::drawing
