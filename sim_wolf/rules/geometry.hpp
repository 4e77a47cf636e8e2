#pragma once

#include <cstdint>

namespace understudy::wolf {

inline constexpr int fps = 60;

/// A length in which a tile is `tile`.
using Length = std::int32_t;
inline constexpr Length tile = 1 << 16;

/// A whole turn is 65,536, from east (+x) toward south (+y), so turning right adds to it.
using Angle = std::uint16_t;

/// x runs east and y south, as a level's text is read.
struct Spot {
  Length x = 0;
  Length y = 0;

  bool operator==(const Spot&) const = default;
};

struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
};

constexpr Cell cell_of(Spot spot) { return {spot.x / tile, spot.y / tile}; }
constexpr Spot middle_of(Cell cell) { return {cell.x * tile + tile / 2, cell.y * tile + tile / 2}; }

}  // namespace understudy::wolf
