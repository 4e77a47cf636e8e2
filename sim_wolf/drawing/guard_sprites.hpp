#pragma once

#include <cstdint>

#include "sim_wolf/drawing/model.hpp"
#include "sim_wolf/rules/world.hpp"

namespace understudy::wolf::drawing {

/// How a guard holds itself. It follows from what the guard does, and never from what kind it is.
struct Posture {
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

  bool operator==(const Posture&) const = default;
};

Posture posture_of(const Guard& guard, int frame);
/// In the nearest of eight directions to `turn`: radians to the right from facing away. Each is made when first needed.
const Sprite& guard_sprite(Posture posture, float turn);
/// Where the gun ends in that sprite, in pixels from the lens's axis.
Point muzzle_of(Posture posture, float turn);

}  // namespace understudy::wolf::drawing
