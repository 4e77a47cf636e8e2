#pragma once

#include <cstdint>
#include <vector>

#include "sim_wolf/drawing/space.hpp"

namespace understudy::wolf::drawing {

/// A surface's colour or a light's strength, in which 1 is white. Light may be stronger.
struct Rgb {
  float r = 0;
  float g = 0;
  float b = 0;

  constexpr Rgb operator+(Rgb other) const { return {r + other.r, g + other.g, b + other.b}; }
  constexpr Rgb operator*(Rgb other) const { return {r * other.r, g * other.g, b * other.b}; }
  constexpr Rgb operator*(float times) const { return {r * times, g * times, b * times}; }
};

/// From 0xRRGGBB.
constexpr Rgb rgb(int hex) { return Rgb{real(hex >> 16), real(hex >> 8 & 255), real(hex & 255)} * (1.0F / 255); }

/// 0xAARRGGBB. In a sprite, the colour is already multiplied by the opacity, so a colour with none adds light. In a
/// texture, the top bit marks what shines by itself.
using Pixel = std::uint32_t;

constexpr Pixel pixel_of(Rgb colour, float alpha = 0) {
  const auto byte = [](float share) { return static_cast<Pixel>(whole(std::clamp(share, 0.0F, 1.0F) * 255 + 0.5F)); };
  return byte(alpha) << 24 | byte(colour.r) << 16 | byte(colour.g) << 8 | byte(colour.b);
}

/// Light in whole numbers, for the inner loops.
struct Gain {
  static constexpr int bits = 16;

  constexpr Gain() = default;
  constexpr explicit Gain(Rgb light)
      : r(static_cast<int>(light.r * (1 << bits))),
        g(static_cast<int>(light.g * (1 << bits))),
        b(static_cast<int>(light.b * (1 << bits))) {}

  /// The lit colour, with that of `under` added.
  constexpr Pixel on(Pixel pixel, Pixel under = 0) const {
    const auto channel = [&](int shift, int gain) {
      return std::min(((pixel >> shift & 255) * gain >> bits) + (under >> shift & 255), 255U) << shift;
    };
    return channel(16, r) | channel(8, g) | channel(0, b);
  }

  int r = 0;
  int g = 0;
  int b = 0;
};

/// The colour at `share` 256ths of its strength.
constexpr Pixel dimmed(Pixel pixel, Pixel share) {
  return ((pixel & 0xff00ff) * share >> 8 & 0xff00ff) | ((pixel & 0xff00) * share >> 8 & 0xff00);
}

struct Bitmap {
  Bitmap(int across, int down) : columns(across), rows(down), pixels(static_cast<std::size_t>(across) * down) {}

  Pixel& at(int x, int y) { return pixels[y * columns + x]; }
  const Pixel& at(int x, int y) const { return pixels[y * columns + x]; }

  int columns;
  int rows;
  std::vector<Pixel> pixels;  ///< Row after row.
};

/// A bitmap and ever smaller copies, each half of the last, so that what is far away does not glitter.
class Pyramid {
 public:
  explicit Pyramid(Bitmap full);

  /// The number of halvings for a screen pixel that covers `footprint` of the full bitmap's from side to side.
  int level_for(float footprint) const;
  const Bitmap& operator[](int level) const { return levels_[level]; }

 private:
  std::vector<Bitmap> levels_;
};

}  // namespace understudy::wolf::drawing
