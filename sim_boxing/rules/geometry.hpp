#pragma once

#include <cmath>
#include <cstdlib>

namespace understudy::boxing {

/// The length of a direction.
inline constexpr int unit = 1024;

/// On the floor of the ring: millimetres from its centre, or a direction.
struct Vec {
  int x = 0;
  int y = 0;

  constexpr Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  constexpr Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Vec&) const = default;
};

/// Rounds halves away from zero, so that no direction is favoured. `by` is positive.
constexpr int divided(int value, int by) { return (value + (value < 0 ? -by : by) / 2) / by; }

constexpr Vec scaled(Vec v, int times, int over) { return {divided(v.x * times, over), divided(v.y * times, over)}; }
constexpr Vec along(Vec direction, int millimetres) { return scaled(direction, millimetres, unit); }
constexpr Vec left_of(Vec direction) { return {-direction.y, direction.x}; }
/// How far `v` goes in `direction`.
constexpr int extent(Vec v, Vec direction) { return divided(v.x * direction.x + v.y * direction.y, unit); }

/// Rounded down. IEEE 754 makes the root of an integer this small the same everywhere.
inline int length(Vec v) { return static_cast<int>(std::sqrt(v.x * v.x + v.y * v.y)); }

/// Along the x axis if `v` has no length.
inline Vec direction_of(Vec v) {
  const int size = length(v);
  return size == 0 ? Vec{unit, 0} : scaled(v, unit, size);
}

/// `from`, moved toward `to` by at most `step`.
inline Vec toward(Vec from, Vec to, int step) {
  const int gap = length(to - from);
  return gap <= step ? to : from + scaled(to - from, step, gap);
}

/// 0 to 359, from the x axis toward the y axis; good to a degree.
inline int degrees_of(Vec direction) {
  const int x = std::abs(direction.x);
  const int y = std::abs(direction.y);
  // From 0 to 1, atan(t) is within a quarter of a degree of 45 t + 15.6 t (1 - t).
  const int t = x > y ? y * unit / x : x * unit / y;
  int angle = divided(450 * t + 156 * t * (unit - t) / unit, 10 * unit);
  if (x <= y) angle = 90 - angle;
  if (direction.x < 0) angle = 180 - angle;
  return direction.y < 0 ? (360 - angle) % 360 : angle;
}

}  // namespace understudy::boxing
