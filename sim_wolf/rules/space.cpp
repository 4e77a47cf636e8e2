#include "sim_wolf/rules/space.hpp"

#include <utility>

namespace understudy::wolf {
namespace {

/// Whether `blocks` holds for any tile that the line enters.
template <class Blocks>
bool crosses(Spot from, Spot to, const Blocks& blocks) {
  Cell cell = cell_of(from);
  const Cell last = cell_of(to);
  const std::int64_t run = std::abs(to.x - from.x);
  const std::int64_t rise = std::abs(to.y - from.y);
  const Cell step{to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
  // Negative while the line meets the next column before the next row.
  std::int64_t lead = (step.x > 0 ? tile - from.x % tile : from.x % tile) * rise -
                      (step.y > 0 ? tile - from.y % tile : from.y % tile) * run;
  while (cell != last) {
    if (cell.y == last.y || (cell.x != last.x && lead < 0)) {
      cell.x += step.x;
      lead += tile * rise;
    } else {
      cell.y += step.y;
      lead -= tile * run;
    }
    if (blocks(cell)) return true;
  }
  return false;
}

bool is_doorway_taken(const World& world, Cell cell) {
  const auto is_in = [&](Spot spot) { return gap_between(spot, middle_of(cell)) < tile / 2 + body_radius; };
  return is_in(world.hero.spot) ||
         std::ranges::any_of(world.guards, [&](const Guard& guard) { return is_in(guard.spot); });
}

}  // namespace

bool share_plain_room(const Level& level, Spot a, Spot b) {
  const Tile& first = level.at(cell_of(a));
  const Tile& second = level.at(cell_of(b));
  return first.type == Tile::Type::floor && second.type == Tile::Type::floor && first.index == second.index &&
         level.rooms[first.index].is_plain;
}

bool has_line(const World& world, Spot from, Spot to) {
  const Level& level = *world.terms.level;
  if (share_plain_room(level, from, to)) return true;
  // A line through the very corner of a wall must be the same from both ends.
  if (std::pair(to.x, to.y) < std::pair(from.x, from.y)) std::swap(from, to);
  return !crosses(from, to, [&](Cell cell) {
    const Tile& there = level.at(cell);
    if (there.type == Tile::Type::door) return world.doors[there.index].openness < door_travel_frames / 2;
    return there.type == Tile::Type::wall;
  });
}

bool has_lane(const World& world, Spot from, Spot to) {
  if (share_plain_room(*world.terms.level, from, to)) return true;
  const Cell last = cell_of(to);
  const auto blocks = [&](Cell cell) { return cell != last && is_solid(world, cell); };
  const Spot shoulder = along(turned(angle_of(to - from), quarter_turn), body_radius * 9 / 10);
  return !crosses(from + shoulder, to + shoulder, blocks) && !crosses(from - shoulder, to - shoulder, blocks);
}

Spot slid(const World& world, Spot from, Spot step) {
  Spot to = from + step;
  const Cell cell = cell_of(to);
  const Spot middle = middle_of(cell);
  const Cell side{to.x < middle.x ? -1 : 1, to.y < middle.y ? -1 : 1};
  const Spot corner = middle + Spot{side.x * tile / 2, side.y * tile / 2};
  const bool meets_x = std::abs(corner.x - to.x) < body_radius && is_solid(world, {cell.x + side.x, cell.y});
  const bool meets_y = std::abs(corner.y - to.y) < body_radius && is_solid(world, {cell.x, cell.y + side.y});
  if (meets_x) to.x = corner.x - side.x * body_radius;
  if (meets_y) to.y = corner.y - side.y * body_radius;
  if (is_within(to - corner, body_radius) && is_solid(world, {cell.x + side.x, cell.y + side.y})) {
    return corner + along(angle_of(to - corner), body_radius);
  }
  return to;
}

std::optional<Spot> body_in_way(const World& world, Spot from, Spot to) {
  const auto is_in_way = [&](Spot body) {
    return is_within(to - body, 2 * body_radius) && body != from &&
           squared_length(to - body) < squared_length(from - body);
  };
  if (is_in_way(world.hero.spot)) return world.hero.spot;
  for (const Guard& guard : world.guards) {
    if (guard.mode != Guard::Mode::dead && is_in_way(guard.spot)) return guard.spot;
  }
  return std::nullopt;
}

std::optional<std::size_t> door_ahead(const World& world) {
  if (world.doors.empty()) return std::nullopt;
  const Spot spot = world.hero.spot;
  std::optional<std::size_t> door;
  crosses(spot, spot + along(world.hero.facing, tile * 3 / 2), [&](Cell cell) {
    const Tile& there = world.terms.level->at(cell);
    if (there.type == Tile::Type::door) door = there.index;
    return door || there.type == Tile::Type::wall;
  });
  return door;
}

void move_doors(World& world) {
  for (std::size_t i = 0; i < world.doors.size(); ++i) {
    Door& door = world.doors[i];
    if (door.openness < door_travel_frames) {
      door.openness = std::max(0, door.openness + (door.stay > 0 ? 1 : -1));
    } else if (door.stay > 0) {
      --door.stay;
    } else if (!is_doorway_taken(world, world.terms.level->doorways[i].cell)) {
      --door.openness;
    }
  }
}

std::uint64_t joined_rooms(const World& world, std::size_t room) {
  std::uint64_t joined = std::uint64_t{1} << room;
  for (std::uint64_t before = 0; before != joined;) {
    before = joined;
    for (std::size_t i = 0; i < world.doors.size(); ++i) {
      const auto [first, second] = world.terms.level->doorways[i].rooms;
      const std::uint64_t both = std::uint64_t{1} << first | std::uint64_t{1} << second;
      if (world.doors[i].openness > 0 && (joined & both) != 0) joined |= both;
    }
  }
  return joined;
}

}  // namespace understudy::wolf
