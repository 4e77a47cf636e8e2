#pragma once

#include <cstdint>

#include "sim_wolf/drawing/model.hpp"
#include "sim_wolf/rules/world.hpp"

namespace understudy::wolf::drawing {

/// How a guard holds itself. It follows from what the guard does, and never from what kind it is.
struct Pose {
  enum class Stance : std::uint8_t {
    at_ease,
    marching,
    startled,
    retreating,
    retreating_aimed,
    strafing,
    strafing_aimed,
    ready,
    aimed,
    charging,
    hit,
    falling,  ///< Its last phase is the corpse.
  };
  static constexpr int phases = 6;

  Stance stance = Stance::at_ease;
  int phase = 0;  ///< Of a stride or a fall.

  bool operator==(const Pose&) const = default;
};

Pose pose_of(const Guard& guard, int frame);
/// Where its gun ends, in the guard's own space.
Vec3 muzzle_of(Pose pose);
/// In the nearest of eight directions to `turn`: radians to the right from facing away. Each is made when first needed.
const Sprite& guard_sprite(Pose pose, float turn);

}  // namespace understudy::wolf::drawing
