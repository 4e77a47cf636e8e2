#include "sim_wolf/drawing/rooms.hpp"

#include "sim_wolf/drawing/textures.hpp"

namespace understudy::wolf::drawing {
namespace {

/// The floor's light is looked up once for this many pixels of a row.
constexpr int run_length = 8;
constexpr int runs_per_row = view_columns / run_length;
constexpr int fine_bits = 16;  ///< Of the fractions in the inner loops.
constexpr float fine = 1 << fine_bits;

/// Where a ray ends.
struct Strike {
  float depth = 0;
  float u = 0;  ///< Across the texture, from 0 to 1.
  const Pyramid* texture = nullptr;
  bool faces_x = false;  ///< The surface looks east or west.
};

Vec3 ray_of(const Camera& camera, float column) {
  return camera.ahead + camera.right * ((column - view_columns / 2.0F) / focal_length);
}

/// A leaf stands in the middle of its tile. The strike has no texture if the ray misses it.
Strike strike_door(const World& world, Cell cell, Vec3 from, Vec3 ray) {
  const int door = world.terms.level->at(cell).index;
  const bool faces_x = world.terms.level->doorways[door].is_north_south;
  const float closing = faces_x ? ray.x : ray.y;
  if (std::abs(closing) < 1e-6F) return {};
  const float depth = (faces_x ? real(cell.x) + 0.5F - from.x : real(cell.y) + 0.5F - from.y) / closing;
  const float along = faces_x ? from.y + ray.y * depth - real(cell.y) : from.x + ray.x * depth - real(cell.x);
  const float slid = real(world.doors[door].openness) / door_travel_frames;
  if (depth <= 0 || along < slid || along >= 1) return {};
  return {depth, along - slid, &texture_of(Surface::door), faces_x};
}

Strike cast_ray(const World& world, const Scenery& scenery, Vec3 from, Vec3 ray) {
  const Level& level = *world.terms.level;
  Cell cell{whole(from.x), whole(from.y)};
  const float per_x = 1 / std::max(std::abs(ray.x), 1e-9F);
  const float per_y = 1 / std::max(std::abs(ray.y), 1e-9F);
  float next_x = (ray.x < 0 ? fraction(from.x) : 1 - fraction(from.x)) * per_x;
  float next_y = (ray.y < 0 ? fraction(from.y) : 1 - fraction(from.y)) * per_y;
  for (;;) {
    const Cell left = cell;
    const bool in_doorway = level.at(left).type == Tile::Type::door;
    if (in_doorway) {
      if (const Strike strike = strike_door(world, cell, from, ray); strike.texture != nullptr) return strike;
    }
    const bool faces_x = next_x < next_y;
    const float depth = std::min(next_x, next_y);
    if (faces_x) {
      cell.x += ray.x < 0 ? -1 : 1;
      next_x += per_x;
    } else {
      cell.y += ray.y < 0 ? -1 : 1;
      next_y += per_y;
    }
    if (level.at(cell).type != Tile::Type::wall) continue;
    const float along = fraction(faces_x ? from.y + ray.y * depth : from.x + ray.x * depth);
    const Pyramid& texture = in_doorway ? texture_of(Surface::jamb)
                                        : texture_of(level.at(cell).wall, scenery.finish_at(left.x, left.y).setting);
    return {depth, (faces_x ? ray.x > 0 : ray.y < 0) ? along : 1 - along, &texture, faces_x};
  }
}

/// One column of a wall, ready to be drawn.
struct Sliver {
  int top = 0;  ///< Its first row, and the one after its last.
  int foot = 0;
  int v = 0;  ///< The texture's row at the top, and its growth with each row; fine.
  int v_step = 0;
  int bits = 0;  ///< The texture has 2 to this power pixels each way.
  const Pixel* texels = nullptr;
  Gain gain;
};

Sliver sliver_of(const Strike& strike, Vec3 ray, const Scenery& scenery, const Camera& camera) {
  const float depth = std::max(strike.depth, 0.02F);
  const float scale = focal_length / depth;
  const float top = horizon - (wall_height - camera.eye.z) * scale;
  const float closing = strike.faces_x ? ray.x : ray.y;
  // Seen at a slant, a texture is squeezed more across than down. Halfway between them neither glitters nor smears.
  const int level = strike.texture->level_for(texture_size / scale / std::sqrt(std::max(std::abs(closing), 0.05F)));
  const Bitmap& texture = (*strike.texture)[level];

  Sliver sliver{std::max(whole(top + 0.5F), 0), std::min(whole(horizon + camera.eye.z * scale + 0.5F), view_rows)};
  const float per_row = real(texture.rows) / (wall_height * scale) * fine;
  sliver.v = std::max(whole((real(sliver.top) + 0.5F - top) * per_row), 0);
  sliver.v_step = whole(per_row);
  sliver.bits = texture_bits - level;
  sliver.texels = &texture.at(std::min(whole(strike.u * real(texture.columns)), texture.columns - 1), 0);

  const float off = closing > 0 ? -0.125F : 0.125F;
  const Vec3 place = camera.eye + ray * depth + (strike.faces_x ? Vec3{off, 0} : Vec3{0, off});
  sliver.gain = Gain(camera.seen(scenery.light_at(place), depth) * (strike.faces_x ? 1 : 0.86F));
  return sliver;
}

Pixel lit_texel(Pixel texel, const Gain& gain) { return texel >> 31 != 0 ? texel : gain.on(texel); }

/// The rows that the walls of one run of columns cover in all of them, and in any.
struct Cover {
  int all_from = 0;
  int all_to = view_rows;
  int any_from = view_rows;
  int any_to = 0;
};

/// One row of the floor or the ceiling, where walls will not cover it.
void draw_flat(Pixel* pixels, int row, std::span<const Cover> covers, const Scenery& scenery, const Camera& camera) {
  const bool is_floor = row >= horizon;
  const float drop = is_floor ? camera.eye.z : wall_height - camera.eye.z;
  const float depth = drop * focal_length / std::abs(real(row - horizon) + 0.5F);
  const auto surface = is_floor ? &Scenery::Finish::floor : &Scenery::Finish::ceiling;
  const int level = texture_of(Surface::vault)
                        .level_for(texture_size * depth / focal_length * std::sqrt(std::max(depth / drop / 2, 1.0F)));
  const int bits = texture_bits - level;
  const Vec3 first = camera.eye + ray_of(camera, 0.5F) * depth;
  const Vec3 stride = camera.right * (depth / focal_length);
  const auto gain_at = [&](int column) {
    return Gain(camera.seen(scenery.light_at(first + stride * real(column)), depth));
  };
  const int x_step = whole(stride.x * fine);
  const int y_step = whole(stride.y * fine);

  int known_at = -1;
  Gain known;
  for (int run = 0; run < runs_per_row; ++run) {
    if (row >= covers[run].all_from && row < covers[run].all_to) continue;
    const int begin = run * run_length;
    Gain gain = known_at == begin ? known : gain_at(begin);
    known_at = begin + run_length;
    known = gain_at(known_at);
    const std::array change{(known.r - gain.r) / run_length, (known.g - gain.g) / run_length,
                            (known.b - gain.b) / run_length};
    const Vec3 start = first + stride * real(begin);
    int x = whole(start.x * fine);
    int y = whole(start.y * fine);
    const auto texels_here = [&] {
      return (*(scenery.finish_at(x >> fine_bits, y >> fine_bits).*surface))[level].pixels.data();
    };
    const Pixel* texels = texels_here();
    for (int column = begin; column < known_at; ++column) {
      const auto within = [&](int at) { return (at & ((1 << fine_bits) - 1)) >> (fine_bits - bits); };
      pixels[column] = lit_texel(texels[within(y) << bits | within(x)], gain);
      const bool leaves_tile = ((x ^ (x + x_step)) | (y ^ (y + y_step))) >> fine_bits != 0;
      x += x_step;
      y += y_step;
      if (leaves_tile) texels = texels_here();
      gain.r += change[0];
      gain.g += change[1];
      gain.b += change[2];
    }
  }
}

}  // namespace

Depths draw_rooms(Bitmap& view, const World& world, const Scenery& scenery, const Camera& camera) {
  Depths depths{};
  std::vector<Sliver> slivers(view_columns);
  std::array<Cover, runs_per_row> covers;
  for (int column = 0; column < view_columns; ++column) {
    const Vec3 ray = ray_of(camera, real(column) + 0.5F);
    const Strike strike = cast_ray(world, scenery, camera.eye, ray);
    depths[column] = strike.depth;
    const Sliver& sliver = slivers[column] = sliver_of(strike, ray, scenery, camera);
    Cover& cover = covers[column / run_length];
    cover = {std::max(cover.all_from, sliver.top), std::min(cover.all_to, sliver.foot),
             std::min(cover.any_from, sliver.top), std::max(cover.any_to, sliver.foot)};
  }

  // Walls too go row by row, as both the view and the textures lie in memory.
  for (int row = 0; row < view_rows; ++row) {
    Pixel* pixels = &view.at(0, row);
    draw_flat(pixels, row, covers, scenery, camera);
    for (int run = 0; run < runs_per_row; ++run) {
      if (row < covers[run].any_from || row >= covers[run].any_to) continue;
      for (int column = run * run_length; column < (run + 1) * run_length; ++column) {
        const Sliver& sliver = slivers[column];
        if (row < sliver.top || row >= sliver.foot) continue;
        const int v = std::min((sliver.v + (row - sliver.top) * sliver.v_step) >> fine_bits, (1 << sliver.bits) - 1);
        pixels[column] = lit_texel(sliver.texels[v << sliver.bits], sliver.gain);
      }
    }
  }
  return depths;
}

}  // namespace understudy::wolf::drawing
