#pragma once

#include "sim_boxing/drawing/space.hpp"
#include "sim_boxing/rules/moves.hpp"

namespace understudy::boxing {

/// A key frame of a boxer's body: x is toward the opponent and y toward the camera, on the side of the rear hand.
/// The defaults are the boxing stance.
struct Posture {
  Vec3 hips{-0.03F, 0, 0.90F};
  Vec3 neck{0.03F, 0, 1.42F};
  Vec3 gaze{1, 0.25F, -0.08F};   ///< Which way the face points.
  Vec3 shoulder{0.13F, -0.15F};  ///< From the spine to the lead shoulder; the rear one is opposite.
  Vec3 lead_glove{0.44F, -0.1F, 1.33F};
  Vec3 rear_glove{0.2F, 0.17F, 1.29F};
  Vec3 lead_elbow{0, -0.2F, -1};  ///< Which way it bends.
  Vec3 rear_elbow{0, 0.2F, -1};
  Vec3 lead_foot{0.25F, -0.12F};
  Vec3 rear_foot{-0.33F, 0.14F};
};

Posture mixed(const Posture& from, const Posture& to, float share);
/// The same with all above the legs moved.
Posture shifted(Posture posture, Vec3 by);

/// The jab and the hook are thrown with the lead hand.
constexpr bool uses_lead_hand(Move punch) { return to_head(punch) == Move::jab || to_head(punch) == Move::hook; }

/// For a punch, its wind-up.
Posture posture_of(Move move);
/// A punch as it lands, with its glove `reach` metres ahead.
Posture strike_posture(Move punch, float reach);
Posture kneeling_posture();
Posture victory_posture();
Posture defeat_posture();

}  // namespace understudy::boxing
