#include "sim_wolf/drawing/bitmap.hpp"

#include <bit>

namespace understudy::wolf::drawing {
namespace {

/// Past an odd edge there is nothing, which in a sprite is clear.
Bitmap halved(const Bitmap& full) {
  constexpr Pixel even = 0x00ff00ff;
  Bitmap half((full.columns + 1) / 2, (full.rows + 1) / 2);
  for (int y = 0; y < half.rows; ++y) {
    for (int x = 0; x < half.columns; ++x) {
      Pixel red_blue = 0x00020002;
      Pixel alpha_green = red_blue;
      for (int row = 2 * y; row < std::min(2 * y + 2, full.rows); ++row) {
        for (int column = 2 * x; column < std::min(2 * x + 2, full.columns); ++column) {
          red_blue += full.at(column, row) & even;
          alpha_green += full.at(column, row) >> 8 & even;
        }
      }
      half.at(x, y) = (red_blue >> 2 & even) | (alpha_green >> 2 & even) << 8;
    }
  }
  return half;
}

}  // namespace

Pyramid::Pyramid(Bitmap full) {
  levels_.push_back(std::move(full));
  while (std::min(levels_.back().columns, levels_.back().rows) > 2) levels_.push_back(halved(levels_.back()));
}

int Pyramid::level_for(float footprint) const {
  const auto covered = static_cast<unsigned>(std::clamp(footprint * 0.7F, 0.0F, 1024.0F));
  return std::min(static_cast<int>(std::bit_width(covered)), static_cast<int>(levels_.size()) - 1);
}

}  // namespace understudy::wolf::drawing
