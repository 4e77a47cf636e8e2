#pragma once

#include "sim_boxing/drawing/traces.hpp"

namespace understudy::boxing {

/// An arm or a leg.
struct Limb {
  Vec3 root;
  Vec3 joint;
  Vec3 end;
};

/// Where each part of a boxer is in the ring at one moment.
struct Figure {
  Vec3 hips;
  Vec3 neck;
  Vec3 head;
  Vec3 gaze;     ///< A direction.
  Vec3 forward;  ///< A direction.
  Limb lead_arm;
  Limb rear_arm;
  Limb lead_leg;
  Limb rear_leg;
};

/// Seat 1 is the mirror image of seat 0, so that both are open to the camera.
Figure figure_of(const Fight& fight, const Traces& traces, std::size_t seat);

}  // namespace understudy::boxing
