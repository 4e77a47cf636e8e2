#include "sim_wolf/drawing/scenery.hpp"

#include <array>

#include "sim_wolf/drawing/textures.hpp"

namespace understudy::wolf::drawing {
namespace {

constexpr int samples = 4;  ///< Of light, along a tile.
constexpr std::array<Cell, 4> sides_of_a_tile{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

bool is_in_room(const Level& level, Cell cell) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= level.width || cell.y >= level.height) return false;
  return level.at(cell).type == Tile::Type::floor || level.at(cell).type == Tile::Type::exit;
}

/// Calls `visit` with each tile of a room and each wall that it touches.
template <class Visit>
void for_each_wall_face(const Level& level, const Visit& visit) {
  for (int i = 0; i < level.width * level.height; ++i) {
    const Cell cell{i % level.width, i / level.width};
    if (!is_in_room(level, cell)) continue;
    for (const Cell side : sides_of_a_tile) {
      const Cell beside{cell.x + side.x, cell.y + side.y};
      if (level.at(beside).type == Tile::Type::wall) visit(cell, beside);
    }
  }
}

bool light_reaches(const Level& level, Vec3 from, Vec3 to) {
  const int strides = whole(norm(to - from) * 3) + 1;
  for (int i = 1; i <= strides; ++i) {
    const Vec3 at = mixed(from, to, real(i) / real(strides));
    if (!is_in_room(level, {whole(at.x), whole(at.y)})) return false;
  }
  return true;
}

}  // namespace

Scenery::Scenery(const Level& level)
    : width_(level.width), height_(level.height), light_(level.tiles.size() * samples * samples) {
  furnish(level);
  for (int i = 0; i < std::ssize(light_); ++i) {
    const Cell cell{i % (width_ * samples) / samples, i / (width_ * samples) / samples};
    if (!is_in_room(level, cell)) continue;
    const float share = real(level.rooms[level.at(cell).index].light) / 100;
    light_[i] = mixed(Rgb{0.3F, 0.35F, 0.48F}, Rgb{0.92F, 0.88F, 0.84F}, share);
  }
  for (const auto& [ornament, spot] : level.ornaments) {
    if (ornament == Ornament::lamp) add_lamp(level, in_tiles(spot), {0.8F, 0.56F, 0.26F}, 3.6F);
    if (ornament == Ornament::chandelier) add_lamp(level, in_tiles(spot), {0.7F, 0.54F, 0.3F}, 5);
  }
  for_each_wall_face(level, [&](Cell cell, Cell wall) {
    if (level.at(wall).wall == Wall::window) add_lamp(level, in_tiles(middle_of(cell)), {0.2F, 0.32F, 0.5F}, 2.2F);
  });
  if (level.exit) add_lamp(level, in_tiles(middle_of(*level.exit)), {0.45F, 0.65F, 0.7F}, 2.5F);
  spread_light(level);
}

void Scenery::furnish(const Level& level) {
  std::vector<std::array<int, plain_walls>> counts(level.rooms.size());
  for_each_wall_face(level, [&](Cell cell, Cell wall) {
    if (const int kind = static_cast<int>(level.at(wall).wall); kind < plain_walls)
      ++counts[level.at(cell).index][kind];
  });
  constexpr std::array<Surface, plain_walls> floors{Surface::flagstones, Surface::quarry_tiles, Surface::boards,
                                                    Surface::marble, Surface::cobbles};
  finishes_.assign(level.tiles.size(), {&texture_of(Surface::flagstones), &texture_of(Surface::vault)});
  for (int i = 0; i < width_ * height_; ++i) {
    if (!is_in_room(level, {i % width_, i / width_})) continue;
    const auto& count = counts[level.tiles[i].index];
    const auto commonest = std::ranges::max_element(count) - count.begin();
    const auto setting = static_cast<Wall>(commonest);
    const bool is_exit = level.tiles[i].type == Tile::Type::exit;
    const Surface ceiling = setting == Wall::wood || setting == Wall::brick ? Surface::rafters : Surface::vault;
    finishes_[i] = {&texture_of(is_exit ? Surface::landing : floors[commonest]),
                    &texture_of(is_exit ? Surface::hatch : ceiling), setting};
  }
}

void Scenery::add_lamp(const Level& level, Vec3 place, Rgb colour, float reach) {
  const auto sample = [](float at, int tiles) { return std::clamp(whole(at * samples), 0, tiles * samples - 1); };
  for (int y = sample(place.y - reach, height_); y <= sample(place.y + reach, height_); ++y) {
    for (int x = sample(place.x - reach, width_); x <= sample(place.x + reach, width_); ++x) {
      const Vec3 at{(real(x) + 0.5F) / samples, (real(y) + 0.5F) / samples};
      const float strength = ramp(norm(at - place), reach, -0.3F * reach);
      if (strength == 0 || !light_reaches(level, place, at)) continue;
      Rgb& light = light_[y * width_ * samples + x];
      // Each lamp adds less than the last, so that a row of them does not bleach a room.
      light = light + colour * (strength * std::clamp(1.9F - light.r, 0.0F, 1.0F));
    }
  }
}

/// Doorways take the light on either side. So do walls, but darker, which shades the edges and corners of a room.
void Scenery::spread_light(const Level& level) {
  const int columns = width_ * samples;
  for (int pass = 0; pass < 3; ++pass) {
    const std::vector<Rgb> before = light_;
    for (int i = columns; i < std::ssize(light_) - columns; ++i) {
      if (before[i].b > 0) continue;
      Rgb sum;
      int lit = 0;
      for (const int beside : {i - 1, i + 1, i - columns, i + columns}) {
        sum = sum + before[beside];
        lit += before[beside].b > 0 ? 1 : 0;
      }
      if (lit == 0) continue;
      const bool is_door = level.at({i % columns / samples, i / columns / samples}).type == Tile::Type::door;
      light_[i] = sum * ((is_door ? 0.95F : pass == 0 ? 0.45F : 1) / real(lit));
    }
  }
}

Rgb Scenery::light_at(Vec3 place) const {
  const int columns = width_ * samples;
  const float x = std::clamp(place.x * samples - 0.5F, 0.0F, real(columns - 2));
  const float y = std::clamp(place.y * samples - 0.5F, 0.0F, real(height_ * samples - 2));
  const Rgb* upper = &light_[whole(y) * columns + whole(x)];
  const Rgb* lower = upper + columns;
  return mixed(mixed(upper[0], upper[1], fraction(x)), mixed(lower[0], lower[1], fraction(x)), fraction(y));
}

}  // namespace understudy::wolf::drawing
