#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim_wolf/rules/geometry.hpp"

namespace understudy::wolf::drawing {

inline constexpr float pi = std::numbers::pi_v<float>;

// In tiles.
inline constexpr float wall_height = 1.25F;
inline constexpr float eye_height = 0.66F;

/// In tiles, with z up from the floor. In a model, x is to its right and y to its front.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  constexpr Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  constexpr Vec3 operator*(float times) const { return {x * times, y * times, z * times}; }
};

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline float norm(Vec3 v) { return std::sqrt(dot(v, v)); }
inline Vec3 normalised(Vec3 v) { return v * (1 / std::max(norm(v), 1e-9F)); }

constexpr float real(int value) { return static_cast<float>(value); }
/// Rounds down, faster than std::floor does on a processor without an instruction for it.
constexpr int whole(float value) { return static_cast<int>(value) - (value < real(static_cast<int>(value)) ? 1 : 0); }
constexpr float fraction(float value) { return value - real(whole(value)); }

constexpr Vec3 in_tiles(Spot spot) { return {real(spot.x) / tile, real(spot.y) / tile}; }
constexpr float in_radians(Angle angle) { return real(angle) * (2 * pi / 65536); }
inline Vec3 heading(float radians) { return {std::cos(radians), std::sin(radians)}; }
inline float bearing(Vec3 way) { return std::atan2(way.y, way.x); }

template <class T>
constexpr T mixed(T from, T to, float share) {
  return from * (1 - share) + to * share;
}

/// Goes smoothly from 0 at `from` to 1 at `to`.
constexpr float ramp(float value, float from, float to) {
  const float t = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

}  // namespace understudy::wolf::drawing
