#pragma once

#include <vector>

#include "sim_wolf/drawing/bitmap.hpp"
#include "sim_wolf/rules/level.hpp"

namespace understudy::wolf::drawing {

/// A level's textures and light, which never change.
class Scenery {
 public:
  struct Finish {
    const Pyramid* floor = nullptr;
    const Pyramid* ceiling = nullptr;
    Wall setting = Wall::stone;  ///< What most of the room's walls are made of.
  };

  explicit Scenery(const Level& level);

  /// Outside the level, these give what is at its edge.
  const Finish& finish_at(int x, int y) const {
    return finishes_[std::clamp(y, 0, height_ - 1) * width_ + std::clamp(x, 0, width_ - 1)];
  }
  Rgb light_at(Vec3 place) const;

 private:
  void furnish(const Level& level);
  void add_lamp(const Level& level, Vec3 place, Rgb colour, float reach);
  void spread_light(const Level& level);

  int width_;
  int height_;
  std::vector<Finish> finishes_;
  std::vector<Rgb> light_;  ///< Several samples to a tile, row after row.
};

}  // namespace understudy::wolf::drawing
