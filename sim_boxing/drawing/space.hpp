#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "agents/canvas.hpp"
#include "sim_boxing/rules/geometry.hpp"

namespace understudy::boxing {

inline constexpr float pi = std::numbers::pi_v<float>;

/// In metres, with z up from the floor of the ring.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  constexpr Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  constexpr Vec3 operator*(float times) const { return {x * times, y * times, z * times}; }
  constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }
};

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float norm(Vec3 v) { return std::sqrt(dot(v, v)); }
inline Vec3 normalised(Vec3 v) { return v * (1 / std::max(norm(v), 1e-6F)); }
constexpr Vec3 raised(Vec3 v, float by) { return {v.x, v.y, v.z + by}; }

constexpr float real(int value) { return static_cast<float>(value); }
/// The floor is drawn a little larger than the rules have it, which keeps two bodies apart and their moves readable.
constexpr float in_metres(int millimetres) { return real(millimetres) / 860; }
constexpr Vec3 in_metres(Vec position) { return {in_metres(position.x), in_metres(position.y)}; }

constexpr Vec3 mixed(Vec3 from, Vec3 to, float share) { return from + (to - from) * share; }

/// Keeps the opacity of `from`.
constexpr Colour mixed(Colour from, Colour to, float share) {
  const auto channel = [share](int a, int b) { return static_cast<std::uint8_t>(real(a) + real(b - a) * share); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

constexpr Colour faded(Colour colour, float opacity) {
  colour.a = static_cast<std::uint8_t>(real(colour.a) * std::clamp(opacity, 0.0F, 1.0F));
  return colour;
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
constexpr float ramp(float value, float from, float to) {
  const float t = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

}  // namespace understudy::boxing
