#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim_wolf/rules/geometry.hpp"

namespace understudy::wolf {

/// What a wall is made of. Only the picture depends on it.
enum class Wall : std::uint8_t { stone, brick, wood, slate, moss, banner, window };
enum class Item : std::uint8_t { clip, dropped_clip, first_aid, food, submachine_gun, machine_gun };
/// Only the picture depends on it.
enum class Ornament : std::uint8_t { lamp, chandelier, bones, puddle };

struct Tile {
  enum class Type : std::uint8_t { floor, wall, door, exit };

  Type type = Type::wall;
  Wall wall = Wall::stone;
  std::uint16_t index = 0;  ///< Of a floor tile's or the exit's room, or of the door.
};

struct Room {
  std::string name;
  int light = 100;     ///< In percent.
  int acoustics = 50;  ///< In percent: how well sound carries here.
};

struct Doorway {
  Cell cell;
  bool is_north_south = false;  ///< The leaf runs north to south, so one walks through it east or west.
};

template <class Thing>
struct Placed {
  Thing thing{};
  Spot spot;
};

/// All of a match's world that never changes. Solid wall surrounds it.
struct Level {
  std::string name;
  int width = 0;
  int height = 0;
  int par_seconds = 0;
  std::vector<Tile> tiles;  ///< Row after row.
  std::vector<Room> rooms;
  std::vector<Doorway> doorways;
  std::vector<Placed<Item>> items;
  std::vector<Placed<Ornament>> ornaments;
  Spot start;
  Angle start_facing = 0;

  const Tile& at(Cell cell) const { return tiles[cell.y * width + cell.x]; }
};

}  // namespace understudy::wolf
