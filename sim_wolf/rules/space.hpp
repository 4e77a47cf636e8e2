#pragma once

#include <optional>

#include "sim_wolf/rules/world.hpp"

namespace understudy::wolf {

/// A wall, or a door that is not fully open.
inline bool is_solid(const World& world, Cell cell) {
  const Tile& there = world.terms.level->at(cell);
  if (there.type == Tile::Type::door) return world.doors[there.index].openness < door_travel_frames;
  return there.type == Tile::Type::wall;
}

/// No wall lies between the two, nor a door that is less than half open.
bool has_line(const World& world, Spot from, Spot to);
/// A body could go straight from one to the other. The tile of `to` may be a shut door.
bool has_lane(const World& world, Spot from, Spot to);
/// Both are on the floor of one plain room.
bool share_plain_room(const Level& level, Spot a, Spot b);

/// Where a body ends up if it moves by `step`, which is shorter than its radius: it slides along walls and round their
/// corners.
Spot slid(const World& world, Spot from, Spot step);
/// The living guard or player, other than the body at `from`, that this one would walk into at `to`.
std::optional<Spot> body_in_way(const World& world, Spot from, Spot to);

/// The door that the player faces, within a tile and a half.
std::optional<std::size_t> door_ahead(const World& world);
/// Opens it, or keeps it open for its whole time again.
inline void open_door(Door& door) { door.stay = door_stay_frames; }
void move_doors(World& world);
/// A bit for `room`, and for each that is joined to it by doors that are not shut.
std::uint64_t joined_rooms(const World& world, std::size_t room);

}  // namespace understudy::wolf
