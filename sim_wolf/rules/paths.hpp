#pragma once

#include <cstdint>
#include <vector>

#include "sim_wolf/rules/geometry.hpp"

namespace understudy::wolf {

struct Level;

/// The shortest walk between any two tiles that are not wall, through doors and never across a wall's corner. It takes
/// two bytes for each pair: 1.7 MB for the castle, and 30 MB for the largest level.
class Paths {
 public:
  static constexpr int straight = 2;  ///< What a step costs. A diagonal one costs 3.
  static constexpr int no_way = 0xffff;

  Paths() = default;
  explicit Paths(const Level& level);

  int cost(Cell from, Cell to) const { return costs_[place_of(to) * links_.size() + place_of(from)]; }
  /// The tile to step to; `to` itself once there.
  Cell next(Cell from, Cell to) const;

 private:
  struct Link {
    Cell cell;
    std::uint16_t place = 0;
    std::uint16_t cost = 0;
  };

  std::size_t place_of(Cell cell) const { return places_[cell.y * width_ + cell.x]; }
  void spread_from(std::size_t place);

  int width_ = 0;
  std::vector<std::uint16_t> places_;  ///< Of each tile, among those that are not wall.
  std::vector<std::vector<Link>> links_;
  std::vector<std::uint16_t> costs_;
};

}  // namespace understudy::wolf
