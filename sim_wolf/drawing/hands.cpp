#include "sim_wolf/drawing/hands.hpp"

#include "sim_wolf/drawing/guns.hpp"
#include "sim_wolf/drawing/materials.hpp"
#include "sim_wolf/drawing/props.hpp"
#include "sim_wolf/drawing/things.hpp"

namespace understudy::wolf::drawing {
namespace {

/// Twice as fine as the view, for smooth edges, and narrower, so that a gun is not stretched.
constexpr Lens hand_lens{{}, 2.6F * focal_length, 560};
constexpr Material sleeve{rgb(0x4c5a42)};
constexpr Material glove{rgb(0x6f5038), 0.2F};

/// Where a weapon is held, from the eyes: at rest, or in use.
Placement hold_of(Weapon weapon, bool in_use) {
  switch (weapon) {
    case Weapon::knife:
      return in_use ? Placement{{0.1F, 0.56F, -0.12F}, -0.5F, 0.4F, -0.3F}
                    : Placement{{0.19F, 0.48F, -0.15F}, -0.7F, 0.7F, -0.5F};
    case Weapon::pistol: return {{0.11F, in_use ? 0.405F : 0.42F, -0.112F}, 0, in_use ? 0.17F : 0.05F, -0.1F};
    case Weapon::submachine_gun: return {{0.135F, 0.39F, -0.14F}, 0, 0.05F, -0.1F};
    case Weapon::machine_gun: break;
  }
  return {{0.15F, 0.43F, -0.175F}, 0, 0.08F, -0.12F};
}

/// A right fist around an upright grip whose top is at the origin.
Model fist_model() {
  Model fist;
  fist.ball({0.014F, -0.026F, -0.04F}, {0.028F, 0.036F, 0.044F}, glove);
  fist.limb({0, -0.045F, -0.03F}, {-0.021F, -0.014F, -0.012F}, 0.02F, 0.013F, glove);
  fist.limb({-0.021F, -0.014F, -0.012F}, {-0.022F, 0.026F, -0.008F}, 0.012F, 0.009F, made_of::skin);
  for (int finger = 0; finger < 4; ++finger) {
    const float z = -0.016F - 0.019F * real(finger);
    fist.limb({0.024F, 0, z}, {0.008F, 0.024F, z}, 0.012F, 0.011F, glove);
    fist.limb({0.008F, 0.024F, z}, {-0.016F, 0.014F, z - 0.004F}, 0.01F, 0.0095F, made_of::skin);
  }
  return fist;
}

void add_arm(Model& model, Vec3 wrist, Vec3 elbow) {
  model.limb(wrist, mixed(wrist, elbow, 0.3F), 0.025F, 0.028F, made_of::skin);
  model.rod(mixed(wrist, elbow, 0.17F), mixed(wrist, elbow, 0.3F), 0.035F, 0.038F, {sleeve.colour * 0.75F});
  model.rod(mixed(wrist, elbow, 0.3F), elbow, 0.035F, 0.047F, sleeve);
}

Sprite hand_sprite(Weapon weapon, bool in_use) {
  const Placement hold = hold_of(weapon, in_use);
  Model held = weapon_model(weapon, in_use);
  held.add(fist_model(), weapon == Weapon::knife ? Placement{{0, 0.04F, 0}, 0, -pi / 2, 0} : Placement{});
  const bool takes_two = weapon >= Weapon::submachine_gun;
  const Vec3 palm{-0.012F, 0.23F, -0.03F};
  if (takes_two) {
    held.ball(palm, {0.034F, 0.045F, 0.024F}, glove);
    held.limb(palm + Vec3{-0.022F, -0.02F, 0}, palm + Vec3{-0.02F, 0.02F, 0.034F}, 0.014F, 0.01F, made_of::skin);
  }
  Model model;
  model.add(held, hold);
  const Vec3 wrist = hold(weapon == Weapon::knife ? Vec3{0.025F, -0.02F, -0.02F} : Vec3{0.014F, -0.052F, -0.052F});
  add_arm(model, wrist, wrist + Vec3{0.07F, -0.13F, -0.11F});
  if (takes_two) add_arm(model, hold(palm + Vec3{-0.012F, -0.035F, -0.012F}), {-0.06F, 0.38F, -0.3F});
  return photograph(model, hand_lens);
}

const Sprite& hand_sprite_of(Weapon weapon, bool in_use) {
  static const std::vector<Sprite> sprites = [] {
    std::vector<Sprite> made;
    made.reserve(8);
    for (int i = 0; i < 8; ++i) made.push_back(hand_sprite(static_cast<Weapon>(i / 2), i % 2 == 1));
    return made;
  }();
  return sprites[2 * static_cast<int>(weapon) + (in_use ? 1 : 0)];
}

}  // namespace

void draw_hands(Bitmap& view, const World& world, const Traces& traces, const Camera& camera, Rgb light) {
  const Weapon weapon = world.hero.weapon;
  const bool is_knife = weapon == Weapon::knife;
  const int since_use = world.hero.fired_at > traces.drawn_at ? world.frame - world.hero.fired_at : fps;
  const bool in_use = since_use < (is_knife ? 10 : weapon == Weapon::pistol ? 6 : 3);
  const float kick = ramp(real(since_use), is_knife ? 18 : 12, 0);
  const float lowered =
      ramp(real(world.frame - traces.drawn_at), 12, 0) + ramp(real(frames_since_ending(world)), 8, 40);
  const float swing = swing_of(traces);
  const Point axis{
      view_columns / 2.0F + 9 * swing * std::sin(gait_of(traces)) + (is_knife ? -14.0F : 5.0F) * kick,
      horizon + 5 * swing * std::abs(std::cos(gait_of(traces))) + (is_knife ? -8.0F : 7.0F) * kick + 190 * lowered};

  const Depths open{};
  if (!is_knife && since_use < 4) {
    const Point tip = hand_lens.project(hold_of(weapon, in_use)(tip_of(weapon) + Vec3{0, 0.03F, 0}));
    const float size = 0.36F + 0.05F * real(static_cast<int>(weapon) + world.hero.fired_at % 3 - since_use);
    paste(view, open, sprite_of(Prop::flare), {{axis.x + tip.x / 2, axis.y + tip.y / 2}, size, flare_light});
  }
  paste(view, open, hand_sprite_of(weapon, in_use), {axis, 0.5F, camera.seen(light, 0) * 0.5F + Rgb{0.4F, 0.4F, 0.4F}});
}

}  // namespace understudy::wolf::drawing
