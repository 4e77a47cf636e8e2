#include "sim_wolf/drawing/textures.hpp"

#include <array>

#include "base/hash.hpp"

namespace understudy::wolf::drawing {
namespace {

constexpr int last_texel = texture_size - 1;

/// From 0 to 1, and always the same for the same numbers.
float lot(int a, int b = 0) {
  return static_cast<float>(scramble(static_cast<std::uint64_t>(a + 17) * 7919 + b) >> 40) / (1 << 24);
}

/// Noise of every scale, from about -1 to 1, that repeats after one texture each way.
std::vector<float> make_clouds() {
  std::vector<float> clouds(std::size_t{texture_size} * texture_size);
  float strength = 0.8F;
  for (int cells = 4; cells <= texture_size; cells *= 2, strength *= 0.68F) {
    std::vector<float> knots(static_cast<std::size_t>(cells) * cells);
    for (int i = 0; i < cells * cells; ++i) knots[i] = 2 * lot(i, cells) - 1;
    const auto knot = [&](int x, int y) { return knots[(y & (cells - 1)) * cells + (x & (cells - 1))]; };
    for (int i = 0; i < texture_size * texture_size; ++i) {
      const float u = real((i & last_texel) * cells) / texture_size;
      const float v = real((i >> texture_bits) * cells) / texture_size;
      const int x = whole(u);
      const int y = whole(v);
      const float across = ramp(fraction(u), 0, 1);
      clouds[i] += strength * mixed(mixed(knot(x, y), knot(x + 1, y), across),
                                    mixed(knot(x, y + 1), knot(x + 1, y + 1), across), ramp(fraction(v), 0, 1));
    }
  }
  return clouds;
}

float cloud(float u, float v) {
  static const std::vector<float> clouds = make_clouds();
  return clouds[(whole(v * texture_size) & last_texel) * texture_size + (whole(u * texture_size) & last_texel)];
}

/// One point of a surface. A painter gives it for u and v, which go from 0 to 1, to the right and down.
struct Texel {
  Rgb colour;
  float height = 0;  ///< Slopes catch the light or lie in shadow.
  bool shines = false;
};

/// Where a point lies in a bond of blocks.
struct Course {
  float edge = 0;  ///< How far inside its block, in textures.
  float lot = 0;   ///< The block's own, from 0 to 1.
};

struct Bond {
  int rows = 1;
  int columns = 1;
  float stagger = 0.5F;  ///< Of each row against the last, in blocks.
  float uneven = 0;      ///< How far a joint may stray, in blocks.
  float corner = 0.01F;  ///< The radius.
};

Course course_at(float u, float v, const Bond& bond) {
  const int row = whole(fraction(v) * real(bond.rows));
  const float along = fraction(u + real(row) * bond.stagger / real(bond.columns)) * real(bond.columns);
  const auto wrapped = [&](int column) { return (column + bond.columns) % bond.columns; };
  const auto joint = [&](int column) { return real(column) + (lot(wrapped(column), row) - 0.5F) * bond.uneven; };
  int column = whole(along);
  if (along < joint(column)) --column;
  if (along >= joint(column + 1)) ++column;
  const float side = std::min(along - joint(column), joint(column + 1) - along) / real(bond.columns);
  const float top = (0.5F - std::abs(fraction(v * real(bond.rows)) - 0.5F)) / real(bond.rows);
  const float x = std::max(bond.corner - side, 0.0F);
  const float y = std::max(bond.corner - top, 0.0F);
  return {x > 0 && y > 0 ? bond.corner - std::sqrt(x * x + y * y) : std::min(side, top),
          lot(wrapped(column) + 50, row + 9 * bond.rows)};
}

struct Masonry {
  Bond bond;
  int dark = 0;  ///< Each block's colour lies between these two.
  int pale = 0;
  int mortar = 0;
  float rough = 1;
  float bevel = 0.02F;
};

Texel masonry_at(float u, float v, const Masonry& kind) {
  const float warp = 0.007F * kind.rough;
  const Course block = course_at(u + warp * cloud(u + 0.3F, v), v + warp * cloud(u, v + 0.6F), kind.bond);
  const float mottle = cloud(u + block.lot * 7, v + block.lot * 3);
  const float grit = cloud(3 * u, 3 * v);
  const Rgb face = mixed(rgb(kind.dark), rgb(kind.pale), block.lot) * (1 + 0.11F * mottle + 0.05F * grit);
  return {mixed(rgb(kind.mortar) * (1 + 0.2F * grit), face, ramp(block.edge, 0.003F, 0.009F)),
          ramp(block.edge, 0.002F, kind.bevel) * (1 + 0.22F * kind.rough * mottle)};
}

/// The grain runs down.
Texel timber_at(float u, float v, int boards, int dark, int pale) {
  const float board = lot(whole(u * real(boards)), boards);
  const float grain = cloud(3 * u + board, v * 0.12F + board * 5) + 0.3F * std::sin(260 * u + 5 * cloud(u, v * 0.25F));
  const float inside = ramp((0.5F - std::abs(fraction(u * real(boards)) - 0.5F)) / real(boards), 0.001F, 0.008F);
  return {mixed(rgb(dark), rgb(pale), board) * ((1 + 0.15F * grain) * (0.4F + 0.6F * inside)), inside * 0.5F};
}

/// With a rivet where `across` and `down`, in textures, are both 0.
Texel iron_at(float u, float v, float across, float down) {
  const float rivet = ramp(std::sqrt(across * across + down * down * 1.5F), 0.018F, 0.004F);
  const Rgb iron = mixed(rgb(0x59616b), rgb(0x6b4c38), ramp(cloud(2 * u, 2 * v), 0.3F, 1.2F));
  return {iron * (1 + 0.1F * cloud(u, 3 * v) + 0.5F * rivet), 1.4F + rivet};
}

float from_nearest(float at, int count) { return (fraction(at * real(count)) - 0.5F) / real(count); }

Texel stone_wall(float u, float v) {
  return masonry_at(u, v, {{6, 3, 0.5F, 0.55F, 0.025F}, 0x85837f, 0xb9b2a4, 0x46423e, 1.1F});
}

Texel brick_wall(float u, float v) {
  if (v > 0.875F) return masonry_at(u, v, {{8, 2}, 0x77726a, 0x958e82, 0x46423e, 0.6F});
  return masonry_at(u, v, {{16, 5}, 0x8a3f2e, 0xc06c48, 0x857a6c, 0.45F, 0.012F});
}

Texel wood_wall(float u, float v) {
  for (const float rail : {0.03F, 0.62F, 0.965F}) {
    const float off = std::abs(v - rail);
    if (off > 0.035F) continue;
    return {timber_at(v, u, 1, 0x6b4526, 0x6b4526).colour, 1 + ramp(off, 0.035F, 0.015F) + 0.5F * ramp(off, 0.012F, 0)};
  }
  if (v < 0.62F) return timber_at(u, v, 6, 0x96673a, 0xbb8850);
  const float inset = std::min(0.21F - std::abs(from_nearest(u, 2)), 0.105F - std::abs(v - 0.792F));
  const float relief = ramp(inset, 0.008F, -0.004F) + 0.8F * ramp(inset, 0.015F, 0.04F);
  return {timber_at(u, v, 2, 0x7c4e2a, 0x875830).colour * (0.7F + 0.3F * relief), relief};
}

Texel slate_wall(float u, float v) {
  if (std::abs(v - 0.25F) < 0.04F) {
    const float lozenge = ramp(std::abs(from_nearest(u, 8)) + std::abs(v - 0.25F) * 1.8F, 0.052F, 0.042F);
    const float gilt = std::max(lozenge, ramp(std::abs(v - 0.25F), 0.03F, 0.034F));
    return {mixed(rgb(0x27324a), rgb(0xc2a765), gilt) * (1 + 0.12F * cloud(2 * u, 2 * v)), 0.6F * gilt};
  }
  return masonry_at(u, v, {{8, 2, 0.5F, 0.3F}, 0x4d6186, 0x7489ab, 0x232a3a, 0.7F});
}

Texel moss_wall(float u, float v) {
  Texel texel = masonry_at(u, v, {{7, 4, 0.43F, 0.6F, 0.06F}, 0x6c7068, 0x9c9c8a, 0x2f3429, 2, 0.04F});
  const float tufts = cloud(4 * u, 4 * v);
  const float growth = ramp(cloud(u + 0.5F, 0.6F * v) + 0.9F * v - 0.45F * texel.height + 0.3F * tufts, 0.05F, 0.6F);
  texel.colour = mixed(texel.colour, rgb(0x55793a) * (1 + 0.3F * tufts), 0.85F * growth);
  return texel;
}

/// A swallow-tailed hanging with the castle's arms: a tower under a star.
Texel with_banner(Texel wall, float u, float v) {
  const float x = std::abs(u - 0.5F);
  const Rgb gold = rgb(0xe6bd5a);
  if (std::abs(v - 0.085F) < (x > 0.32F ? 0.018F : 0.011F) && x < 0.36F)
    return {gold * 0.8F, 3 - 90 * std::abs(v - 0.085F)};
  const auto inside = [v](float off, float drop) {
    return std::min({0.27F - off, v - 0.07F, (0.74F + 0.45F * off + drop - v) * 0.9F});
  };
  const float edge = inside(x, 0);
  if (edge < 0) {
    wall.colour = wall.colour * (1 - 0.5F * ramp(inside(std::abs(u - 0.52F), 0.02F), -0.02F, 0.01F));
    return wall;
  }
  const bool is_merlon = v > 0.33F && v < 0.41F && x < 0.125F && (v > 0.37F || fraction(x * 10 + 0.25F) < 0.55F);
  const bool is_gate = x < 0.035F && v > 0.54F + 25 * x * x;
  const bool is_slit = x < 0.011F && v > 0.44F && v < 0.49F;
  const bool is_tower = v >= 0.41F && v < 0.63F && x < 0.08F + 0.13F * (v - 0.41F) && !is_gate && !is_slit;
  const bool is_star = std::sqrt(x) + std::sqrt(std::abs(v - 0.235F) * 1.25F) < 0.3F;
  const bool is_gilt = is_merlon || is_tower || is_star || (edge > 0.018F && edge < 0.034F);
  const float fold = std::sin(42 * u + 2 * v) * (0.06F + 0.14F * v);
  return {(is_gilt ? gold : rgb(0x17706e)) * (0.95F + fold + 0.05F * cloud(5 * u, 5 * v)), 2};
}

/// A pointed arch of leaded glass.
Texel with_window(Texel wall, float u, float v) {
  const float x = std::abs(u - 0.5F);
  const float rise = std::max(0.4F - v, 0.0F) * wall_height;
  const float edge = std::min(0.36F - std::sqrt((x + 0.15F) * (x + 0.15F) + rise * rise), 0.7F - v);
  if (edge < -0.065F) return wall;
  const Rgb dressing = rgb(0xc4bca8) * (1 + 0.1F * cloud(2 * u, 2 * v));
  if (edge < 0) return {dressing, 2 * ramp(std::abs(edge + 0.032F), 0.034F, 0.015F)};
  if (x < 0.011F || std::abs(v - 0.4F) < 0.008F || edge < 0.008F) return {dressing * 0.3F};
  const float a = (u + v * 0.8F) * 13;
  const float b = (u - v * 0.8F) * 13;
  if (fraction(a) < 0.13F || fraction(b) < 0.13F) return {rgb(0x28344c), 0, true};
  const float pane = lot(whole(a), whole(b) + 40);
  const Rgb sky = mixed(rgb(0x6fa2e8), rgb(0xe4f0ff), ramp(v + 0.3F * pane, 0.15F, 0.95F));
  return {edge < 0.04F ? mixed(rgb(0xf0b545), rgb(0xd4553e), pane) : sky, 0, true};
}

/// It slides toward u = 1, away from its ring.
Texel door_leaf(float u, float v) {
  const float rim = std::min({u, 1 - u, v * wall_height, (1 - v) * wall_height});
  if (rim < 0.06F)
    return iron_at(u, v, rim - 0.03F, std::min(u, 1 - u) < 0.06F ? from_nearest(v, 10) : from_nearest(u, 8));
  for (const float band : {0.4F, 0.8F}) {
    if (std::abs(v - band) < 0.03F) return iron_at(u, v, from_nearest(u, 8), v - band);
  }
  const float grille = std::min(0.16F - std::abs(u - 0.5F), 0.1F - std::abs(v - 0.21F));
  if (grille > 0.025F && std::abs(from_nearest(u + 0.033F, 15)) > 0.009F) return {rgb(0x14110f), -1};
  if (grille > 0) return iron_at(u, v, 1, 1);
  const float ring = std::abs(std::hypot(u - 0.19F, (v - 0.6F) * wall_height) - 0.055F);
  const float boss = std::hypot(u - 0.19F, (v - 0.55F) * wall_height) - 0.014F;
  if (const float off = std::min(ring, boss); off < 0.013F) return {rgb(0xe0b552), 2.5F - 80 * off};
  return timber_at(u, v, 7, 0x9a6428, 0xc48a3e);
}

Texel door_jamb(float u, float v) {
  const float x = std::abs(u - 0.5F);
  if (x < 0.035F) return {rgb(0x121212), -1};
  if (x < 0.13F) return iron_at(u, v, x - 0.085F, from_nearest(v, 10));
  return masonry_at(u, v, {{5, 1, 0}, 0xa59d8c, 0xc4bca8, 0x55504a, 0.5F});
}

Texel marble_floor(float u, float v) {
  const bool is_pale = (whole(2 * u) + whole(2 * v)) % 2 == 0;
  const int colour = is_pale ? 0xaaa69c : 0x4a505e;
  Texel texel = masonry_at(u, v, {{2, 2, 0}, colour, colour, 0x2c2c30, 0.05F, 0.008F});
  texel.colour = mixed(texel.colour, rgb(0x7c7e84), 0.5F * ramp(std::abs(cloud(u + v, v)), 0.1F, 0));
  return texel;
}

Texel board_floor(float u, float v) {
  Texel texel = timber_at(u, v, 5, 0x6e4c30, 0x8f6842);
  if (fraction(v + lot(whole(u * 5))) < 0.008F) texel.colour = texel.colour * 0.45F;
  return texel;
}

Texel rafter_ceiling(float u, float v) {
  const float off = std::abs(u - 0.5F);
  if (off < 0.11F) return {timber_at(u, v, 1, 0x60432a, 0x60432a).colour, 2 * ramp(off, 0.11F, 0.085F)};
  return {timber_at(v, u, 6, 0x6b5540, 0x7d664c).colour * (0.45F + 0.55F * ramp(off, 0.09F, 0.24F))};
}

Texel exit_landing(float u, float v) {
  const float out = std::hypot(u - 0.5F, v - 0.5F);
  if (std::abs(out - 0.42F) < 0.022F || std::abs(out - 0.34F) < 0.008F) return {rgb(0xbff5d2), 0, true};
  return masonry_at(u, v, {{1, 1, 0}, 0x9aa39c, 0x9aa39c, 0x33362f, 0.4F});
}

Texel exit_hatch(float u, float v) {
  const float out = std::max(std::abs(u - 0.5F), std::abs(v - 0.5F));
  if (out > 0.4F) return iron_at(u, v, out - 0.45F, from_nearest(std::abs(u - 0.5F) > 0.4F ? v : u, 6));
  return {mixed(rgb(0x9fd0ff), rgb(0xffffff), ramp(cloud(u, v), -0.6F, 0.8F)), 0, true};
}

Texel surface_at(Surface surface, float u, float v) {
  switch (surface) {
    case Surface::flagstones: return masonry_at(u, v, {{2, 2, 0.5F, 0.4F, 0.03F}, 0x6f6b64, 0x8a847a, 0x3a3733, 0.9F});
    case Surface::quarry_tiles: return masonry_at(u, v, {{3, 3, 0, 0, 0.05F}, 0x7d6a55, 0x9a8466, 0x433a30, 0.3F});
    case Surface::boards: return board_floor(u, v);
    case Surface::marble: return marble_floor(u, v);
    case Surface::cobbles:
      return masonry_at(u, v, {{5, 4, 0.4F, 0.5F, 0.09F}, 0x585a52, 0x7b7a6c, 0x2c3324, 1.8F, 0.05F});
    case Surface::vault: return masonry_at(u, v, {{4, 2, 0.5F, 0.2F}, 0x46464b, 0x56555a, 0x2c2b30, 0.8F});
    case Surface::rafters: return rafter_ceiling(u, v);
    case Surface::door: return door_leaf(u, v);
    case Surface::jamb: return door_jamb(u, v);
    case Surface::landing: return exit_landing(u, v);
    case Surface::hatch: break;
  }
  return exit_hatch(u, v);
}

using Sheet = std::vector<Texel>;

/// `painter` also gets the texel that it paints over.
template <class Painter>
Sheet painted(Sheet sheet, const Painter& painter) {
  sheet.resize(std::size_t{texture_size} * texture_size);
  for (int i = 0; i < texture_size * texture_size; ++i) {
    sheet[i] = painter(sheet[i], (real(i & last_texel) + 0.5F) / texture_size,
                       (real(i >> texture_bits) + 0.5F) / texture_size);
  }
  return sheet;
}

/// Lights the slopes from the top left. What is upright also darkens toward the ceiling and the floor.
Pyramid embossed(const Sheet& sheet, bool is_upright) {
  const auto at = [&](int x, int y) -> const Texel& {
    return sheet[(y & last_texel) * texture_size + (x & last_texel)];
  };
  Bitmap bitmap(texture_size, texture_size);
  for (int y = 0; y < texture_size; ++y) {
    const float v = real(y) / texture_size;
    const float shade =
        is_upright ? (0.6F + 0.4F * ramp(v, -0.05F, 0.25F)) * (0.66F + 0.34F * ramp(v, 1.03F, 0.8F)) : 1;
    for (int x = 0; x < texture_size; ++x) {
      const Texel& texel = at(x, y);
      const float slope =
          at(x, y + 1).height - at(x, y - 1).height + 0.6F * (at(x + 1, y).height - at(x - 1, y).height);
      const float light = shade * (1 + std::clamp(slope * (is_upright ? 0.6F : 0.35F), -0.5F, 0.4F));
      bitmap.at(x, y) = texel.shines ? pixel_of(texel.colour, 1) : pixel_of(texel.colour * light);
    }
  }
  return Pyramid(std::move(bitmap));
}

struct Textures {
  Textures() {
    for (const auto painter : {stone_wall, brick_wall, wood_wall, slate_wall, moss_wall}) {
      const Sheet plain = painted({}, [&](Texel, float u, float v) { return painter(u, v); });
      walls.push_back({embossed(plain, true), embossed(painted(plain, with_banner), true),
                       embossed(painted(plain, with_window), true)});
    }
    for (int number = 0; number <= static_cast<int>(Surface::hatch); ++number) {
      const auto surface = static_cast<Surface>(number);
      surfaces.push_back(embossed(painted({}, [&](Texel, float u, float v) { return surface_at(surface, u, v); }),
                                  surface == Surface::door || surface == Surface::jamb));
    }
  }

  std::vector<std::array<Pyramid, 3>> walls;  ///< For each plain wall: as it is, with a banner and with a window.
  std::vector<Pyramid> surfaces;
};

const Textures& all_textures() {
  static const Textures textures;
  return textures;
}

}  // namespace

const Pyramid& texture_of(Wall wall, Wall setting) {
  if (wall < Wall::banner) return all_textures().walls[static_cast<int>(wall)][0];
  return all_textures().walls[static_cast<int>(setting)][wall == Wall::banner ? 1 : 2];
}

const Pyramid& texture_of(Surface surface) { return all_textures().surfaces[static_cast<int>(surface)]; }

}  // namespace understudy::wolf::drawing
