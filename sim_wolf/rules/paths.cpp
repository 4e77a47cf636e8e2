#include "sim_wolf/rules/paths.hpp"

#include "sim_wolf/rules/level.hpp"

namespace understudy::wolf {

Paths::Paths(const Level& level) : width_(level.width), places_(level.tiles.size()) {
  const auto is_open = [&](int x, int y) { return level.at({x, y}).type != Tile::Type::wall; };
  std::vector<Cell> cells;
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) {
      if (!is_open(x, y)) continue;
      places_[y * width_ + x] = static_cast<std::uint16_t>(cells.size());
      cells.push_back({x, y});
    }
  }
  // Diagonals come first, so that of equal walks next() takes the one that heads most directly for its end.
  constexpr std::array<Cell, 8> steps{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  for (const Cell from : cells) {
    std::vector<Link>& links = links_.emplace_back();
    for (const Cell step : steps) {
      const Cell to{from.x + step.x, from.y + step.y};
      if (!is_open(to.x, to.y) || !is_open(from.x, to.y) || !is_open(to.x, from.y)) continue;
      links.push_back({to, static_cast<std::uint16_t>(place_of(to)),
                       static_cast<std::uint16_t>(straight + std::abs(step.x * step.y))});
    }
  }
  costs_.assign(cells.size() * cells.size(), no_way);
  for (std::size_t place = 0; place < cells.size(); ++place) spread_from(place);
}

/// Dijkstra's search. As no step costs more than 3, four buckets in turn are its queue.
void Paths::spread_from(std::size_t place) {
  std::uint16_t* costs = &costs_[place * links_.size()];
  std::array<std::vector<std::size_t>, 4> buckets{{{place}}};
  costs[place] = 0;
  for (int cost = 0, dearest = 0; cost <= dearest; ++cost) {
    for (const std::size_t from : buckets[cost % 4]) {
      if (costs[from] != cost) continue;
      for (const Link& link : links_[from]) {
        const int total = cost + link.cost;
        if (total >= costs[link.place]) continue;
        costs[link.place] = static_cast<std::uint16_t>(total);
        buckets[total % 4].push_back(link.place);
        dearest = std::max(dearest, total);
      }
    }
    buckets[cost % 4].clear();
  }
}

Cell Paths::next(Cell from, Cell to) const {
  const std::uint16_t* costs = &costs_[place_of(to) * links_.size()];
  const std::size_t place = place_of(from);
  for (const Link& link : links_[place]) {
    if (costs[link.place] + link.cost == costs[place]) return link.cell;
  }
  return to;
}

}  // namespace understudy::wolf
