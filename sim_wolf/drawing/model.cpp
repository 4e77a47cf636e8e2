#include "sim_wolf/drawing/model.hpp"

#include <optional>

namespace understudy::wolf::drawing {
namespace {

using Shape = Model::Solid::Shape;

constexpr float nothing_there = 1e9F;

/// In a solid's own space, where it reaches from -1 to 1.
struct Contact {
  float depth = 0;
  Vec3 normal;
};

std::optional<Contact> meet_ball(Vec3 from, Vec3 way) {
  const float nearest = -dot(from, way) / dot(way, way);
  const Vec3 passing = from + way * nearest;
  const float inside = 1 - dot(passing, passing);
  if (inside < 0) return {};
  const float depth = nearest - std::sqrt(inside / dot(way, way));
  return Contact{depth, from + way * depth};
}

/// `halves` are its true sizes, for edges that look equally rounded.
std::optional<Contact> meet_block(Vec3 from, Vec3 way, Vec3 halves) {
  float enters = -nothing_there;
  float leaves = nothing_there;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const float per = 1 / (way.*axis == 0 ? 1e-9F : way.*axis);
    enters = std::max(enters, -(from.*axis) * per - std::abs(per));
    leaves = std::min(leaves, -(from.*axis) * per + std::abs(per));
  }
  if (enters > leaves) return {};
  const Vec3 at = from + way * enters;
  const float bevel = 0.4F * std::min({halves.x, halves.y, halves.z});
  Vec3 normal;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const float from_face = (1 - std::abs(at.*axis)) * halves.*axis;
    normal.*axis = std::copysign(std::max(1 - from_face / bevel, 0.0F) * halves.*axis, at.*axis);
  }
  return Contact{enters, normal};
}

std::optional<Contact> meet_cone(Vec3 from, Vec3 way, float taper) {
  // Starting beside the cone keeps the squares below small enough for a float.
  const float skipped = -dot(from, way) / dot(way, way);
  from = from + way * skipped;
  if (way.z != 0) {
    const float end = way.z > 0 ? -1 : 1;
    const float depth = (end - from.z) / way.z;
    const Vec3 at = from + way * depth;
    if (at.x * at.x + at.y * at.y <= (1 + taper * end) * (1 + taper * end))
      return Contact{skipped + depth, {0, 0, end}};
  }
  const float radius = 1 + taper * from.z;
  const float growth = taper * way.z;
  const float a = way.x * way.x + way.y * way.y - growth * growth;
  const float b = from.x * way.x + from.y * way.y - radius * growth;
  const float square = b * b - a * (from.x * from.x + from.y * from.y - radius * radius);
  if (square < 0 || a == 0) return {};
  const float depth = (-b - std::sqrt(square)) / a;
  const Vec3 at = from + way * depth;
  if (std::abs(at.z) > 1) return {};
  return Contact{skipped + depth, {at.x, at.y, -taper * (1 + taper * at.z)}};
}

/// A warm light from above on the left, a cool one from behind on the right, and a sheen on what is glossy.
Rgb shaded(const Material& material, Vec3 normal, Vec3 way) {
  if (material.shines) return material.colour;
  constexpr Vec3 key{-0.48F, -0.56F, 0.675F};
  constexpr Vec3 back{0.86F, 0.3F, 0.41F};
  const Vec3 mirrored = way - normal * (2 * dot(way, normal));
  float glint = std::max(dot(mirrored, key), 0.0F);
  for (int i = 0; i < 3; ++i) glint *= glint;
  const Rgb light = Rgb{0.4F, 0.4F, 0.45F} * (1 + 0.3F * normal.z) +
                    Rgb{0.8F, 0.75F, 0.66F} * std::max(dot(normal, key), 0.0F) +
                    Rgb{0.3F, 0.36F, 0.46F} * std::max(dot(normal, back), 0.0F);
  const float horizon = mixed(1.0F, 0.6F + 0.6F * ramp(mirrored.z, -0.25F, 0.35F), material.gloss);
  return material.colour * light * horizon + Rgb{0.55F, 0.52F, 0.46F} * (glint * material.gloss);
}

/// In whole pixels from the lens's axis.
struct Bounds {
  int left = 1 << 20;
  int top = 1 << 20;
  int right = -(1 << 20);
  int foot = -(1 << 20);

  void cover(const Model::Solid& solid, const Lens& lens) {
    const float widest = 1 + std::abs(solid.taper);
    for (int corner = 0; corner < 8; ++corner) {
      const auto side = [corner](int bit) { return (corner & bit) != 0 ? 1.0F : -1.0F; };
      const Point at = lens.project(solid.centre + (solid.axes[0] * side(1) + solid.axes[1] * side(2)) * widest +
                                    solid.axes[2] * side(4));
      const int x = whole(std::clamp(at.x, -lens.reach, lens.reach));
      const int y = whole(std::clamp(at.y, -lens.reach, lens.reach));
      *this = {std::min(left, x), std::min(top, y), std::max(right, x + 1), std::max(foot, y + 1)};
    }
  }
};

/// What the nearest solid leaves at one pixel.
struct Exposure {
  float depth = nothing_there;
  Vec3 normal;
  const Material* material = nullptr;
};

Vec3 ray_through(int x, int y, const Lens& lens) {
  return {(real(x) + 0.5F) / lens.focal, 1, -(real(y) + 0.5F) / lens.focal};
}

void expose(std::vector<Exposure>& film, const Bounds& whole_film, const Model::Solid& solid, const Lens& lens) {
  std::array<Vec3, 3> duals;
  for (int i = 0; i < 3; ++i) duals[i] = solid.axes[i] * (1 / dot(solid.axes[i], solid.axes[i]));
  const auto own = [&](Vec3 v) { return Vec3{dot(v, duals[0]), dot(v, duals[1]), dot(v, duals[2])}; };
  const Vec3 from = own(lens.eye - solid.centre);
  const Vec3 halves{norm(solid.axes[0]), norm(solid.axes[1]), norm(solid.axes[2])};
  Bounds bounds;
  bounds.cover(solid, lens);
  for (int y = bounds.top; y < bounds.foot; ++y) {
    for (int x = bounds.left; x < bounds.right; ++x) {
      const Vec3 way = own(ray_through(x, y, lens));
      const std::optional<Contact> contact = solid.shape == Shape::ball    ? meet_ball(from, way)
                                             : solid.shape == Shape::block ? meet_block(from, way, halves)
                                                                           : meet_cone(from, way, solid.taper);
      Exposure& spot = film[(y - whole_film.top) * (whole_film.right - whole_film.left) + x - whole_film.left];
      if (!contact || contact->depth >= spot.depth) continue;
      const Vec3 normal = contact->normal;
      spot = {contact->depth, duals[0] * normal.x + duals[1] * normal.y + duals[2] * normal.z, &solid.material};
    }
  }
}

}  // namespace

Vec3 Placement::turned(Vec3 way) const {
  const auto turn = [](float& from, float& toward, float angle) {
    const float was = from;
    from = was * std::cos(angle) - toward * std::sin(angle);
    toward = was * std::sin(angle) + toward * std::cos(angle);
  };
  turn(way.z, way.x, roll);
  turn(way.y, way.z, pitch);
  turn(way.y, way.x, yaw);
  return way;
}

void Model::ball(Vec3 centre, Vec3 radii, const Material& material) {
  solids.push_back({Shape::ball, centre, {{{radii.x, 0, 0}, {0, radii.y, 0}, {0, 0, radii.z}}}, 0, material});
}

void Model::block(Vec3 centre, Vec3 halves, const Material& material, float pitch) {
  const Placement tilt{.pitch = pitch};
  solids.push_back(
      {Shape::block, centre, {{{halves.x, 0, 0}, tilt({0, halves.y, 0}), tilt({0, 0, halves.z})}}, 0, material});
}

void Model::rod(Vec3 from, Vec3 to, float from_radius, float to_radius, const Material& material) {
  const Vec3 along = normalised(to - from);
  const Vec3 across = normalised(cross(along, std::abs(along.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
  const float radius = (from_radius + to_radius) / 2;
  solids.push_back({Shape::cone,
                    (from + to) * 0.5F,
                    {across * radius, cross(along, across) * radius, (to - from) * 0.5F},
                    to_radius / radius - 1,
                    material});
}

void Model::limb(Vec3 from, Vec3 to, float from_radius, float to_radius, const Material& material) {
  rod(from, to, from_radius, to_radius, material);
  ball(from, from_radius, material);
  ball(to, to_radius, material);
}

void Model::add(const Model& other, const Placement& placement) {
  for (Solid solid : other.solids) {
    solid.centre = placement(solid.centre);
    for (Vec3& axis : solid.axes) axis = placement.turned(axis);
    solids.push_back(solid);
  }
}

Sprite photograph(const Model& model, const Lens& lens) {
  Bounds bounds;
  for (const Model::Solid& solid : model.solids) bounds.cover(solid, lens);
  Bitmap bitmap(bounds.right - bounds.left, bounds.foot - bounds.top);
  std::vector<Exposure> film(bitmap.pixels.size());
  for (const Model::Solid& solid : model.solids) expose(film, bounds, solid, lens);

  for (int y = 0; y < bitmap.rows; ++y) {
    for (int x = 0; x < bitmap.columns; ++x) {
      const Exposure& spot = film[y * bitmap.columns + x];
      if (spot.material == nullptr) continue;
      // What stands just in front casts a little shadow, which sets the parts off from one another.
      float open = 1;
      for (const auto& [right, down] : {std::pair{-2, -2}, {2, -1}, {0, -5}, {-4, -3}, {0, 2}}) {
        const int column = std::clamp(x + right, 0, bitmap.columns - 1);
        const float nearer =
            spot.depth - film[std::clamp(y + down, 0, bitmap.rows - 1) * bitmap.columns + column].depth;
        if (!spot.material->shines) open -= 0.1F * ramp(nearer, 0.015F, 0.045F);
      }
      const Vec3 way = normalised(ray_through(x + bounds.left, y + bounds.top, lens));
      bitmap.at(x, y) = pixel_of(shaded(*spot.material, normalised(spot.normal), way) * open, 1);
    }
  }
  return {Pyramid(std::move(bitmap)), {real(bounds.left), real(bounds.top)}};
}

}  // namespace understudy::wolf::drawing
