#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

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

  constexpr Spot operator+(Spot other) const { return {x + other.x, y + other.y}; }
  constexpr Spot operator-(Spot other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Spot&) const = default;
};

struct Cell {
  int x = 0;
  int y = 0;

  bool operator==(const Cell&) const = default;
};

constexpr Cell cell_of(Spot spot) { return {spot.x / tile, spot.y / tile}; }
constexpr Spot middle_of(Cell cell) { return {cell.x * tile + tile / 2, cell.y * tile + tile / 2}; }

inline constexpr int quarter_turn = 1 << 14;

constexpr Angle turned(Angle angle, int by) { return static_cast<Angle>(angle + by); }
/// How far to turn right from one to face the other; negative to the left.
constexpr int turn_between(Angle from, Angle to) { return static_cast<std::int16_t>(to - from); }

/// Rounds halves away from zero, so that no direction is favoured. `by` is positive.
constexpr int divided(std::int64_t value, std::int64_t by) {
  return static_cast<int>((value + (value < 0 ? -by : by) / 2) / by);
}

constexpr int turn_of_degrees(int degrees) { return divided(std::int64_t{degrees} * quarter_turn, 90); }
constexpr int degrees_of(int turn) { return divided(std::int64_t{turn} * 90, quarter_turn); }
/// What a speed in tenths of a tile a second covers in a frame.
constexpr Length stride_of(int tenths) { return tenths * tile / (10 * fps); }

/// The sines of a quarter turn in 1,024 steps, times `tile`, by Taylor's series in whole numbers.
inline constexpr auto sines = [] {
  constexpr std::int64_t one = 1 << 28;
  constexpr std::int64_t half_pi = 421'657'428;
  std::array<Length, 1025> table{};
  for (int i = 0; i <= 1024; ++i) {
    const std::int64_t x = half_pi * i / 1024;
    std::int64_t sum = 0;
    for (std::int64_t term = x, n = 2; term != 0; n += 2) {
      sum += term;
      term = -term * x / one * x / one / (n * (n + 1));
    }
    table[i] = divided(sum, one / tile);
  }
  return table;
}();

constexpr Length sine(Angle angle) {
  const int step = (angle + 8) / 16 % 4096;
  const int in_half = step % 2048;
  const Length size = sines[std::min(in_half, 2048 - in_half)];
  return step < 2048 ? size : -size;
}

/// `length` in the direction of `angle`.
constexpr Spot along(Angle angle, Length length) {
  return {static_cast<Length>(std::int64_t{sine(turned(angle, quarter_turn))} * length / tile),
          static_cast<Length>(std::int64_t{sine(angle)} * length / tile)};
}

/// Good to a tenth of a degree. East if `way` has no length.
inline Angle angle_of(Spot way) {
  const std::int64_t x = std::abs(way.x);
  const std::int64_t y = std::abs(way.y);
  if (x == 0 && y == 0) return 0;
  // From 0 to 1, atan(t) is within 0.0015 of t (pi / 4 + (1 - t) (0.2447 + 0.0663 t)).
  const std::int64_t t = std::min(x, y) * tile / std::max(x, y);
  auto angle = static_cast<int>(t * (quarter_turn / 2 + (tile - t) * (2552 + 692 * t / tile) / tile) / tile);
  if (x < y) angle = quarter_turn - angle;
  if (way.x < 0) angle = 2 * quarter_turn - angle;
  return static_cast<Angle>(way.y < 0 ? -angle : angle);
}

/// How far `way` goes in the direction of `angle`. With its own angle, that is its length.
constexpr Length extent(Spot way, Angle angle) {
  return static_cast<Length>(
      (std::int64_t{way.x} * sine(turned(angle, quarter_turn)) + std::int64_t{way.y} * sine(angle)) / tile);
}

constexpr std::int64_t squared_length(Spot way) { return std::int64_t{way.x} * way.x + std::int64_t{way.y} * way.y; }
constexpr bool is_within(Spot way, Length length) { return squared_length(way) < std::int64_t{length} * length; }

/// The larger of the x and y distances.
inline Length gap_between(Spot a, Spot b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }
/// That gap in whole tiles: the d of the rules.
inline int tiles_between(Spot a, Spot b) { return gap_between(a, b) / tile; }

}  // namespace understudy::wolf
