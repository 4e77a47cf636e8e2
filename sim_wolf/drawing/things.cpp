#include "sim_wolf/drawing/things.hpp"

#include "sim_wolf/drawing/guard_sprites.hpp"
#include "sim_wolf/drawing/props.hpp"

namespace understudy::wolf::drawing {
namespace {

constexpr float nearest_shown = 0.22F;  ///< In tiles.
constexpr float widest_thing = 0.6F;    ///< From its middle.
constexpr float thing_thickness = 0.2F;
constexpr int guard_flare_frames = 7;

/// Gathers what is in sight, to paste it in order.
class Lineup {
 public:
  Lineup(const Depths& depths, const Scenery& scenery, const Camera& camera)
      : depths_(depths), scenery_(scenery), camera_(camera) {}

  /// Whether any of a thing at `place` may show. Its sprites are then added in the order in which they cover each
  /// other.
  bool begin(Vec3 place) {
    depth_ = dot(place - camera_.eye, camera_.ahead);
    if (depth_ < nearest_shown) return false;
    light_ = camera_.seen(scenery_.light_at(place), depth_);
    const float middle = column_of(place, depth_);
    const auto edge = [&](float side) {
      return depths_.begin() + std::clamp(whole(middle + side * focal_length / depth_), 0, view_columns);
    };
    return std::any_of(edge(-widest_thing), edge(widest_thing),
                       [&](float wall) { return wall > depth_ - thing_thickness; });
  }

  /// At the thing's place, but never so dark that it cannot be made out.
  Rgb light() const { return light_ * 0.62F + Rgb{0.34F, 0.34F, 0.34F}; }

  /// `axis` is where that of the sprite's lens lies in the level.
  void add(const Sprite& sprite, Vec3 axis, Rgb light, float size = 1) {
    const float depth = std::max(dot(axis - camera_.eye, camera_.ahead), nearest_shown);
    const float scale = focal_length / depth;
    const Point at{column_of(axis, depth), horizon + (camera_.eye.z - axis.z) * scale};
    entries_.emplace_back(&sprite, Pasting{at, scale * size / sprite_scale, light, depth_ - thing_thickness});
  }

  void stand(const Sprite& sprite, Vec3 place, Rgb light) { add(sprite, {place.x, place.y, eye_height}, light); }

  void draw(Bitmap& view) {
    std::ranges::stable_sort(entries_, std::greater(), [](const auto& entry) { return entry.second.depth; });
    for (const auto& [sprite, pasting] : entries_) paste(view, depths_, *sprite, pasting);
  }

 private:
  float column_of(Vec3 place, float depth) const {
    return view_columns / 2.0F + dot(place - camera_.eye, camera_.right) * focal_length / depth;
  }

  const Depths& depths_;
  const Scenery& scenery_;
  const Camera& camera_;
  float depth_ = 0;  ///< Of the thing last begun.
  Rgb light_;
  std::vector<std::pair<const Sprite*, Pasting>> entries_;
};

void add_guard(Lineup& lineup, const Guard& guard, const World& world, const Camera& camera) {
  const Vec3 place = in_tiles(guard.spot);
  if (!lineup.begin(place)) return;
  const Posture posture = posture_of(guard, world.frame);
  const float turn = in_radians(guard.facing) - bearing(place - camera.eye);
  const int since_shot = guard.shot_frames - guard_fires_at + frames_since_ending(world);
  const bool fires =
      guard.mode == Guard::Mode::fighting && guard.shot_frames >= guard_fires_at && since_shot < guard_flare_frames;

  Rgb light = lineup.light() + Rgb{0.9F, 0.2F, 0.1F} * ramp(real(world.frame - guard.hit_at), 9, 2);
  if (fires) light = light + Rgb{0.35F, 0.25F, 0.08F};
  if (guard.mode != Guard::Mode::dead) lineup.stand(sprite_of(Prop::shadow), place, {});
  lineup.stand(guard_sprite(posture, turn), place, light);
  if (posture.stance == Posture::Stance::startled) lineup.stand(sprite_of(Prop::alarm), place, {1, 1, 1});
  if (!fires) return;
  const Point muzzle = muzzle_of(posture, turn);
  const Vec3 flare =
      place + camera.right * (muzzle.x / sprite_scale) + Vec3{0, 0, eye_height - muzzle.y / sprite_scale};
  lineup.add(sprite_of(Prop::flare), flare, flare_light, 0.5F - 0.03F * real(since_shot));
}

void add_ornament(Lineup& lineup, Ornament ornament, Vec3 place, int frame) {
  if (!lineup.begin(place)) return;
  if (ornament != Ornament::lamp && ornament != Ornament::chandelier)
    return lineup.stand(sprite_of(ornament), place, lineup.light());
  lineup.stand(sprite_of(ornament), place, {1.1F, 1.05F, 0.95F});
  const float time = real(frame % 3600) + 40 * place.x + 17 * place.y;
  const float flicker = 1 + 0.06F * std::sin(time * 0.21F) + 0.04F * std::sin(time * 0.57F);
  lineup.add(sprite_of(Prop::halo), place + Vec3{0, 0, flame_height}, Rgb{0.85F, 0.58F, 0.24F} * flicker,
             ornament == Ornament::lamp ? 0.7F : 1);
}

}  // namespace

void paste(Bitmap& view, const Depths& depths, const Sprite& sprite, const Pasting& pasting) {
  const int level = sprite.pictures.level_for(1 / pasting.scale);
  const Bitmap& picture = sprite.pictures[level];
  const float scale = pasting.scale * real(1 << level);
  const float left = pasting.axis.x + sprite.corner.x * pasting.scale;
  const float top = pasting.axis.y + sprite.corner.y * pasting.scale;
  const auto source = [scale](int pixel, float edge, int count) {
    return std::clamp(whole((real(pixel) + 0.5F - edge) / scale), 0, count - 1);
  };

  struct Column {
    int in_view = 0;
    int in_picture = 0;
  };
  std::vector<Column> columns;
  const int right = std::min(whole(left + real(picture.columns) * scale + 0.5F), view.columns);
  for (int x = std::max(whole(left + 0.5F), 0); x < right; ++x) {
    if (depths[x] >= pasting.depth) columns.push_back({x, source(x, left, picture.columns)});
  }
  const Gain gain(pasting.light);
  const int foot = std::min(whole(top + real(picture.rows) * scale + 0.5F), view.rows);
  for (int y = std::max(whole(top + 0.5F), 0); y < foot; ++y) {
    const Pixel* from = &picture.at(0, source(y, top, picture.rows));
    Pixel* to = &view.at(0, y);
    for (const Column column : columns) {
      const Pixel pixel = from[column.in_picture];
      if (pixel != 0) to[column.in_view] = gain.on(pixel, dimmed(to[column.in_view], 256 - (pixel >> 24)));
    }
  }
}

void draw_things(Bitmap& view, const Depths& depths, const World& world, const Scenery& scenery, const Camera& camera) {
  const Level& level = *world.terms.level;
  Lineup lineup(depths, scenery, camera);
  for (const auto& [ornament, spot] : level.ornaments) add_ornament(lineup, ornament, in_tiles(spot), world.frame);
  if (level.exit) {
    const Vec3 place = in_tiles(middle_of(*level.exit));
    const Prop ladder = guards_left(world) == 0 ? Prop::open_exit : Prop::shut_exit;
    if (lineup.begin(place)) lineup.stand(sprite_of(ladder), place, {1, 1, 1});
  }
  for (const Guard& guard : world.guards) add_guard(lineup, guard, world, camera);
  for (const auto& [item, spot] : world.items) {
    if (lineup.begin(in_tiles(spot))) lineup.stand(sprite_of(item), in_tiles(spot), lineup.light());
  }
  lineup.draw(view);
}

}  // namespace understudy::wolf::drawing
