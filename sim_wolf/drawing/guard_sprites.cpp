#include "sim_wolf/drawing/guard_sprites.hpp"

#include <mutex>
#include <optional>

#include "sim_wolf/drawing/materials.hpp"

namespace understudy::wolf::drawing {
namespace {

using Stance = Posture::Stance;

constexpr int frames_per_fall_phase = 5;
constexpr int directions = 8;
constexpr Vec3 carbine_end{0, 0.33F, 0.022F};

constexpr Material coat{rgb(0xa32c30), 0.05F};
constexpr Material breeches{rgb(0xb9ad8e)};
constexpr Material boots{rgb(0x33292a), 0.45F};
constexpr Material plume{rgb(0x22a39c)};

/// The joints that a posture sets. Of each pair, the left comes first.
struct Skeleton {
  Placement trunk{{0, 0, 0.47F}};  ///< From the hips.
  float nod = 0;                   ///< The head's pitch.
  std::array<Vec3, 2> ankles{{{-0.065F, 0, 0.04F}, {0.065F, 0, 0.04F}}};
  Placement gun;                                 ///< From its grip.
  std::array<std::optional<Vec3>, 2> off_gun{};  ///< Where a hand is if it does not hold the gun.
  Placement whole{};
};

void add_stride(Skeleton& body, int phase, Vec3 reach, float lift) {
  const float angle = 2 * pi * real(phase) / Posture::phases;
  for (int leg = 0; leg < 2; ++leg) {
    const float own = angle + pi * real(leg);
    body.ankles[leg] = body.ankles[leg] + reach * std::sin(own) + Vec3{0, 0, lift * std::max(std::cos(own), 0.0F)};
  }
  body.trunk.shift.z -= 0.015F * std::abs(std::sin(angle));
}

void take_aim(Skeleton& body) {
  body.gun = {body.trunk({0.035F, 0.13F, 0.25F}), 0, 0, -0.04F};
  body.nod = -0.1F - body.trunk.pitch;
}

Skeleton retreating_skeleton(Posture posture) {
  Skeleton body{{{0, -0.02F, 0.45F}, 0, 0.3F, -0.35F}, -0.3F};
  add_stride(body, posture.phase, {0, -0.11F, 0}, 0.06F);
  body.gun = {{0.15F, 0.07F, 0.5F}, 0, -0.35F, 0.1F};
  if (posture.stance == Stance::retreating_aimed) body.gun = {{0.1F, 0.15F, 0.69F}, 0, 0, -0.04F};
  body.off_gun[0] = Vec3{-0.075F, -0.09F, 0.87F};  // Holding its helmet on.
  return body;
}

Skeleton strafing_skeleton(Posture posture) {
  Skeleton body{{{0, -0.04F, 0.34F}, 0.14F, -0.3F}, 0.25F, {{{-0.17F, 0, 0.04F}, {0.17F, 0, 0.04F}}}};
  add_stride(body, posture.phase, {0.07F, 0, 0}, 0.06F);
  body.gun = {{0.09F, 0.13F, 0.42F}, 0, 0.1F, -0.6F};
  if (posture.stance == Stance::strafing_aimed) take_aim(body);
  return body;
}

Skeleton struck_skeleton(float fallen) {
  const float buckle = std::sin(fallen * pi);
  Skeleton body{{{0, -0.03F, 0.46F - 0.12F * buckle}, -0.12F, 0.35F * (1 - fallen)}, 0.4F * (1 - fallen)};
  body.ankles = {{{-0.1F - 0.05F * fallen, 0.1F * (1 - fallen), 0.08F}, {0.11F, -0.03F, 0.04F}}};
  body.off_gun[0] = mixed(Vec3{-0.03F, 0.06F, 0.65F}, Vec3{-0.36F, -0.07F, 0.6F}, fallen);
  body.gun = {mixed(Vec3{0.28F, 0.05F, 0.66F}, Vec3{0.33F, -0.07F, 0.55F}, fallen), 0, mixed(0.8F, -1.5F, fallen),
              0.7F};
  body.whole = {{0, 0.45F * fallen, 0.1F * fallen}, 0, pi / 2 * fallen * std::sqrt(fallen), 0};
  return body;
}

Skeleton skeleton_of(Posture posture) {
  Skeleton body;
  switch (posture.stance) {
    case Stance::at_ease:
      body.gun = {{0.16F, 0.06F, 0.5F}, 0, 1.62F, 0};
      body.off_gun[0] = Vec3{-0.16F, 0.01F, 0.44F};
      break;
    case Stance::marching:
      add_stride(body, posture.phase, {0, 0.12F, 0}, 0.05F);
      body.gun = {{0.13F, 0.1F, 0.63F}, 0, 2.1F, 0};
      body.off_gun[0] = Vec3{-0.16F, -body.ankles[0].y, 0.45F};
      break;
    case Stance::startled:
      body = {{{0, -0.03F, 0.45F}, 0, 0.16F}, 0.05F, {{{-0.13F, 0.03F, 0.04F}, {0.13F, -0.06F, 0.04F}}}};
      body.gun = {{0.27F, 0.07F, 0.66F}, 0, 1.2F, 1.2F};
      body.off_gun[0] = Vec3{-0.2F, 0.1F, 0.75F};
      break;
    case Stance::retreating:
    case Stance::retreating_aimed: return retreating_skeleton(posture);
    case Stance::strafing:
    case Stance::strafing_aimed: return strafing_skeleton(posture);
    case Stance::ready:
    case Stance::aimed:
      body = {{{0, 0, 0.445F}, 0, -0.08F, 0.3F}, 0.08F, {{{-0.12F, 0.09F, 0.04F}, {0.13F, -0.09F, 0.04F}}}};
      body.gun = {{0.07F, 0.11F, 0.55F}, 0, -0.3F, -0.6F};
      if (posture.stance == Stance::aimed) take_aim(body);
      break;
    case Stance::charging:
      body.trunk = {{0, 0, 0.45F}, 0.05F * std::sin(2 * pi * real(posture.phase) / Posture::phases), -0.36F};
      body.nod = 0.28F;
      add_stride(body, posture.phase, {0, 0.19F, 0}, 0.17F);
      body.gun = {{0.08F, 0.18F, 0.53F}, 0, 0.65F, -1.25F};
      break;
    case Stance::hit: return struck_skeleton(0);
    case Stance::falling: return struck_skeleton(real(posture.phase + 1) / Posture::phases);
  }
  return body;
}

/// The knee or elbow between two bones of length `bone`, bent toward `way`.
Vec3 joint_between(Vec3 from, Vec3 to, float bone, Vec3 way) {
  const Vec3 along = normalised(to - from);
  const float half = norm(to - from) / 2;
  return (from + to) * 0.5F +
         normalised(way - along * dot(way, along)) * std::sqrt(std::max(bone * bone - half * half, 0.0F));
}

Model carbine_model() {
  Model gun;
  gun.block({0, -0.08F, 0}, {0.013F, 0.07F, 0.024F}, made_of::walnut, 0.15F);
  gun.block({0, 0.12F, 0.008F}, {0.016F, 0.11F, 0.016F}, made_of::walnut);
  gun.block({0, 0.05F, -0.025F}, {0.011F, 0.018F, 0.035F}, made_of::black_iron);
  gun.rod({0, -0.02F, 0.022F}, carbine_end, 0.017F, 0.012F, made_of::gunmetal);
  gun.rod(carbine_end - Vec3{0, 0.035F, 0}, carbine_end, 0.014F, 0.025F, made_of::brass);
  gun.ball(carbine_end, {0.017F, 0.003F, 0.017F}, made_of::hollow);
  return gun;
}

/// From the neck: a moustached face under a brimmed helmet with a crest.
Model head_model() {
  Model head;
  head.ball({0, 0.008F, 0.055F}, {0.055F, 0.06F, 0.068F}, made_of::skin);
  head.ball({0, -0.016F, 0.06F}, {0.058F, 0.054F, 0.055F}, {rgb(0x3d2a1c)});
  head.ball({0, 0.068F, 0.052F}, {0.01F, 0.013F, 0.015F}, made_of::skin);
  for (const float side : {-1.0F, 1.0F}) {
    head.ball({side * 0.023F, 0.057F, 0.068F}, {0.012F, 0.007F, 0.008F}, made_of::linen);
    head.ball({side * 0.022F, 0.062F, 0.068F}, 0.006F, made_of::hollow);
    head.limb({side * 0.01F, 0.066F, 0.077F}, {side * 0.037F, 0.055F, 0.085F}, 0.004F, 0.004F, {rgb(0x3d2a1c)});
    head.limb({side * 0.005F, 0.066F, 0.036F}, {side * 0.035F, 0.055F, 0.024F}, 0.008F, 0.005F, {rgb(0x3d2a1c)});
  }
  head.ball({0, 0, 0.122F}, {0.062F, 0.068F, 0.052F}, made_of::steel);
  head.rod({0, 0.004F, 0.092F}, {0, 0, 0.116F}, 0.1F, 0.06F, made_of::steel);
  head.ball({0, -0.018F, 0.165F}, {0.015F, 0.068F, 0.042F}, plume);
  return head;
}

/// From the hips. A bright breastplate marks the front, and a pack the back.
Model trunk_model() {
  Model trunk;
  trunk.ball({0, 0, 0.16F}, {0.112F, 0.078F, 0.15F}, coat);
  trunk.rod({0, 0, -0.075F}, {0, 0, 0.07F}, 0.112F, 0.078F, coat);
  trunk.rod({0, 0, 0.045F}, {0, 0, 0.075F}, 0.09F, 0.088F, boots);
  trunk.block({0, 0.088F, 0.06F}, {0.02F, 0.006F, 0.018F}, made_of::brass);
  trunk.ball({0, 0.028F, 0.18F}, {0.094F, 0.074F, 0.108F}, made_of::steel);
  trunk.ball({0, 0.097F, 0.2F}, {0.018F, 0.007F, 0.022F}, made_of::brass);
  trunk.rod({0, 0, 0.275F}, {0, 0, 0.31F}, 0.055F, 0.042F, plume);
  trunk.block({0, -0.095F, 0.17F}, {0.072F, 0.034F, 0.07F}, made_of::leather);
  trunk.limb({-0.07F, -0.095F, 0.262F}, {0.07F, -0.095F, 0.262F}, 0.027F, 0.027F, {rgb(0x7d8577)});
  for (const float side : {-1.0F, 1.0F}) {
    trunk.ball({side * 0.118F, 0, 0.258F}, {0.052F, 0.05F, 0.038F}, made_of::steel);
    trunk.block({side * 0.07F, 0.068F, 0.03F}, {0.021F, 0.016F, 0.026F}, made_of::leather);
    trunk.block({side * 0.036F, -0.13F, 0.17F}, {0.008F, 0.003F, 0.07F}, breeches);
  }
  return trunk;
}

Model guard_model(Posture posture) {
  const Skeleton body = skeleton_of(posture);
  Model figure;
  figure.add(trunk_model(), body.trunk);
  figure.add(head_model(), {body.trunk({0, 0.005F, 0.305F}), 0, body.trunk.pitch + body.nod, 0});
  figure.add(carbine_model(), body.gun);
  for (int i = 0; i < 2; ++i) {
    const float side = i == 0 ? -1 : 1;
    const Vec3 hip = body.trunk({side * 0.052F, 0, -0.02F});
    const Vec3 ankle = body.ankles[i];
    const Vec3 knee = joint_between(hip, ankle, 0.207F, {side * 0.45F, 1, 0});
    figure.limb(hip, knee, 0.049F, 0.042F, breeches);
    figure.rod(mixed(knee, ankle, 0.1F), ankle, 0.046F, 0.031F, boots);
    figure.ball(ankle + Vec3{side * 0.008F, 0.025F, -0.012F}, {0.036F, 0.066F, 0.029F}, boots);

    const Vec3 shoulder = body.trunk({side * 0.125F, 0, 0.24F});
    const Vec3 hand = body.off_gun[i].value_or(body.gun({0, i == 0 ? 0.14F : 0, -0.016F}));
    const Vec3 elbow = joint_between(shoulder, hand, 0.14F, {side, -0.4F, -0.7F});
    figure.limb(shoulder, elbow, 0.038F, 0.034F, coat);
    figure.rod(elbow, mixed(elbow, hand, 0.8F), 0.034F, 0.028F, coat);
    figure.rod(mixed(elbow, hand, 0.65F), mixed(elbow, hand, 0.85F), 0.034F, 0.031F, plume);
    figure.ball(hand, 0.028F, made_of::skin);
  }
  Model placed;
  placed.add(figure, body.whole);
  if (posture.stance == Stance::falling && posture.phase == Posture::phases - 1) {
    placed.ball({0.03F, -0.16F, 0}, {0.3F, 0.32F, 0.004F}, {rgb(0x4a0c0c), 0.2F});
  }
  return placed;
}

int direction_of(float turn) { return whole(fraction(turn / (2 * pi)) * directions + 0.5F) % directions; }

}  // namespace

Posture posture_of(const Guard& guard, int frame) {
  const int since_hit = frame - guard.hit_at;
  const auto stride = [&](int per_tile) {
    return static_cast<int>(std::int64_t{guard.walked} * per_tile / tile % Posture::phases);
  };
  if (guard.mode == Guard::Mode::dead) {
    return {Stance::falling, std::clamp(since_hit / frames_per_fall_phase, 0, Posture::phases - 1)};
  }
  if (since_hit < stun_frames) return {Stance::hit};
  if (guard.mode == Guard::Mode::standing) return {Stance::at_ease};
  if (guard.mode == Guard::Mode::patrolling) return {Stance::marching, stride(12)};
  if (guard.mode == Guard::Mode::startled) return {Stance::startled};

  const bool aims = guard.shot_frames > 0 && guard.shot_frames < guard_shot_frames - 6;
  if (guard.behaviour == Behaviour::retreat) return {aims ? Stance::retreating_aimed : Stance::retreating, stride(9)};
  if (guard.behaviour == Behaviour::strafe) return {aims ? Stance::strafing_aimed : Stance::strafing, stride(9)};
  if (aims) return {Stance::aimed};
  if (guard.behaviour == Behaviour::stand || guard.shot_frames > 0) return {Stance::ready};
  return {Stance::charging, stride(6)};
}

Point muzzle_of(Posture posture, float turn) {
  const Placement turned{.yaw = 2 * pi * real(direction_of(turn)) / directions};
  return level_lens.project(turned(skeleton_of(posture).gun(carbine_end)));
}

const Sprite& guard_sprite(Posture posture, float turn) {
  struct Slot {
    std::once_flag made;
    std::optional<Sprite> sprite;
  };
  constexpr int stances = static_cast<int>(Stance::falling) + 1;
  static std::array<Slot, std::size_t{stances} * Posture::phases * directions> slots;

  const int direction = direction_of(turn);
  Slot& slot = slots[(static_cast<int>(posture.stance) * Posture::phases + posture.phase) * directions + direction];
  std::call_once(slot.made, [&] {
    Model turned;
    // A fall that went straight back would end in a view of two soles.
    const float twist = posture.stance == Stance::falling ? 0.17F * real(posture.phase + 1) : 0;
    turned.add(guard_model(posture), {.yaw = 2 * pi * real(direction) / directions + twist});
    slot.sprite = photograph(turned, level_lens);
  });
  return slot.sprite.value();
}

}  // namespace understudy::wolf::drawing
