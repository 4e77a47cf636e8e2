#include "sim_boxing/drawing/posture.hpp"

namespace understudy::boxing {
namespace {

/// Each wind-up has its own outline, so that it can be told at a glance: the jab's glove is drawn in under the chin,
/// the cross's behind the ear, the hook's high and wide, and the uppercut's down by the hip.
Posture head_wind_up(Move punch) {
  switch (punch) {
    case Move::jab:
      return {.neck = {0.07F, 0, 1.43F},
              .shoulder = {0.16F, -0.12F, 0.03F},
              .lead_glove = {0.31F, -0.06F, 1.5F},
              .lead_elbow = {0.5F, -0.3F, -1},
              .lead_foot = {0.33F, -0.12F, 0.04F}};
    case Move::cross:
      return {.hips = {-0.08F, 0, 0.89F},
              .neck = {-0.08F, 0, 1.41F},
              .shoulder = {0.19F, -0.06F},
              .lead_glove = {0.5F, -0.1F, 1.42F},
              .rear_glove = {-0.22F, 0.24F, 1.5F},
              .rear_elbow = {-1, 0.2F, -0.5F}};
    case Move::hook:
      return {.hips = {0, 0, 0.88F},
              .neck = {0.08F, 0.04F, 1.39F},
              .shoulder = {-0.1F, -0.17F, 0.04F},
              .lead_glove = {-0.3F, -0.42F, 1.66F},
              .rear_glove = {0.32F, 0.14F, 1.36F},
              .lead_elbow = {-1, -0.3F, -0.3F}};
    default:
      return {.hips = {-0.08F, 0, 0.82F},
              .neck = {0, 0.06F, 1.32F},
              .gaze = {1, 0.25F, 0.1F},
              .shoulder = {0.16F, -0.1F, 0.07F},
              .lead_glove = {0.36F, -0.08F, 1.42F},
              .rear_glove = {-0.14F, 0.28F, 0.78F},
              .rear_elbow = {-1, 0.2F, 0.2F}};
  }
}

Posture head_strike(Move punch, float reach) {
  const float lean = std::clamp(reach - (to_head(punch) <= Move::cross ? 0.76F : 0.6F), -0.02F, 0.38F);
  Posture posture{
      .hips = {lean * 0.45F, 0, 0.9F}, .neck = {lean, 0, 1.41F}, .lead_foot = {0.27F + lean * 0.5F, -0.12F}};
  if (uses_lead_hand(punch)) {
    posture.shoulder = {0.19F, -0.06F, 0.03F};
    posture.lead_glove = {reach, 0, 1.55F};
    posture.rear_glove = {lean + 0.1F, 0.17F, 1.38F};
    if (punch == Move::hook) posture.lead_elbow = {0, -1, 0.25F};
    return posture;
  }
  posture.neck.x += 0.05F;
  posture.shoulder = {-0.14F, -0.13F, -0.03F};
  posture.lead_glove = {lean + 0.2F, -0.16F, 1.3F};
  posture.rear_glove = {reach, 0.04F, 1.55F};
  posture.rear_foot = {-0.3F, 0.14F, 0.05F};
  if (punch == Move::uppercut) {
    posture.hips.z = 0.95F;
    posture.neck.z = 1.48F;
    posture.gaze.z = 0.2F;
    posture.rear_glove = {reach + 0.03F, 0.06F, 1.66F};
    posture.rear_elbow = {1, 0.1F, -1};
  }
  return posture;
}

/// A body punch is its head punch from a deep crouch, with the glove lower still.
Posture crouched(Posture posture, Move punch, float glove_drop) {
  posture = shifted(posture, {0, 0, -0.17F});
  posture.neck += {0.05F, 0, -0.04F};
  posture.gaze.z -= 0.2F;
  posture.lead_foot.x += 0.06F;
  posture.rear_foot.x -= 0.12F;
  (uses_lead_hand(punch) ? posture.lead_glove : posture.rear_glove).z -= glove_drop;
  return posture;
}

}  // namespace

Posture mixed(const Posture& from, const Posture& to, float share) {
  Posture result;
  for (const auto part :
       {&Posture::hips, &Posture::neck, &Posture::gaze, &Posture::shoulder, &Posture::lead_glove, &Posture::rear_glove,
        &Posture::lead_elbow, &Posture::rear_elbow, &Posture::lead_foot, &Posture::rear_foot}) {
    result.*part = mixed(from.*part, to.*part, share);
  }
  return result;
}

Posture shifted(Posture posture, Vec3 by) {
  for (Vec3* part : {&posture.hips, &posture.neck, &posture.lead_glove, &posture.rear_glove}) *part += by;
  return posture;
}

Posture posture_of(Move move) {
  if (is_body_punch(move)) return crouched(head_wind_up(to_head(move)), move, move == Move::body_uppercut ? 0 : 0.26F);
  if (is_punch(move)) return head_wind_up(move);
  switch (move) {
    case Move::block_high:
      return {.hips = {-0.05F, 0, 0.88F},
              .neck = {0, 0, 1.39F},
              .gaze = {1, 0.2F, -0.35F},
              .shoulder = {0.05F, -0.19F},
              .lead_glove = {0.29F, -0.07F, 1.6F},
              .rear_glove = {0.22F, 0.09F, 1.58F},
              .lead_elbow = {1, 0, -1},
              .rear_elbow = {1, 0, -1}};
    case Move::block_low:
      return {.hips = {-0.1F, 0, 0.86F},
              .neck = {0.02F, 0, 1.37F},
              .shoulder = {0.06F, -0.18F},
              .lead_glove = {0.29F, -0.02F, 1.14F},
              .rear_glove = {0.24F, 0.12F, 0.97F},
              .lead_elbow = {0, -0.2F, -1},
              .rear_elbow = {-0.4F, 0.2F, -1}};
    case Move::lean:
      return {.hips = {-0.12F, 0, 0.87F},
              .neck = {-0.37F, 0, 1.33F},
              .gaze = {1, 0.25F, 0.2F},
              .lead_glove = {0.12F, -0.1F, 1.17F},
              .rear_glove = {-0.13F, 0.19F, 1.27F},
              .rear_foot = {-0.42F, 0.14F}};
    case Move::duck:
      return {.hips = {-0.17F, 0, 0.64F},
              .neck = {0.13F, 0.05F, 1.03F},
              .gaze = {1, 0.25F, 0.05F},
              .shoulder = {0.06F, -0.18F},
              .lead_glove = {0.45F, -0.08F, 1.08F},
              .rear_glove = {0.34F, 0.17F, 1.01F}};
    case Move::hit_high:
      return {.hips = {-0.04F, 0, 0.9F},
              .neck = {-0.2F, 0, 1.4F},
              .gaze = {0.7F, 0.45F, 0.75F},
              .lead_glove = {0.3F, -0.22F, 1.2F},
              .rear_glove = {0, 0.3F, 1.08F}};
    case Move::hit_low:
      return {.hips = {-0.22F, 0, 0.85F},
              .neck = {0.08F, 0, 1.26F},
              .gaze = {0.8F, 0.3F, -0.7F},
              .lead_glove = {0.28F, -0.12F, 0.94F},
              .rear_glove = {0.02F, 0.18F, 0.9F},
              .rear_elbow = {-1, 0.3F, 0}};
    case Move::stunned:
      return {.hips = {-0.02F, 0, 0.83F},
              .neck = {-0.1F, 0, 1.35F},
              .gaze = {0.8F, 0.6F, 0.25F},
              .lead_glove = {0.22F, -0.22F, 0.86F},
              .rear_glove = {-0.12F, 0.28F, 0.78F},
              .lead_elbow = {-1, 0, 0},
              .rear_elbow = {-1, 0, 0}};
    case Move::down:
      return {.hips = {-0.2F, 0, 0.14F},
              .neck = {-0.72F, 0, 0.17F},
              .gaze = {0.1F, 0.5F, 1},
              .shoulder = {0, -0.19F},
              .lead_glove = {-0.9F, -0.55F, 0.1F},
              .rear_glove = {-0.42F, 0.62F, 0.1F},
              .lead_elbow = {1, -1, 0},
              .rear_elbow = {-1, 1, 0},
              .lead_foot = {0.42F, -0.14F},
              .rear_foot = {0.62F, 0.18F}};
    case Move::waiting:
      return {.hips = {0, 0, 0.95F},
              .neck = {0.01F, 0, 1.48F},
              .lead_glove = {0.3F, -0.18F, 1.02F},
              .rear_glove = {0.06F, 0.25F, 0.96F},
              .lead_elbow = {-1, 0, -0.5F},
              .rear_elbow = {-1, 0, -0.5F},
              .lead_foot = {0.17F, -0.12F},
              .rear_foot = {-0.19F, 0.14F}};
    default: return {};
  }
}

Posture strike_posture(Move punch, float reach) {
  const Posture posture = head_strike(to_head(punch), reach);
  return is_body_punch(punch) ? crouched(posture, punch, punch == Move::body_uppercut ? 0.34F : 0.24F) : posture;
}

Posture kneeling_posture() {
  return {.hips = {-0.2F, 0, 0.48F},
          .neck = {0.06F, 0, 0.93F},
          .gaze = {1, 0.25F, -0.5F},
          .lead_glove = {0.32F, -0.14F, 0.58F},
          .rear_glove = {0.08F, 0.26F, 0.34F},
          .lead_elbow = {0, -1, 0},
          .rear_elbow = {-1, 0.3F, 0},
          .lead_foot = {0.22F, -0.12F},
          .rear_foot = {-0.55F, 0.14F}};
}

Posture victory_posture() {
  return {.hips = {0, 0, 0.95F},
          .neck = {0, 0, 1.48F},
          .gaze = {1, 0.35F, 0.4F},
          .shoulder = {0.19F, -0.06F, 0},
          .lead_glove = {0.42F, -0.08F, 1.93F},
          .rear_glove = {-0.42F, 0.08F, 1.93F},
          .lead_elbow = {1, 0, -0.5F},
          .rear_elbow = {-1, 0, -0.5F},
          .lead_foot = {0.22F, -0.08F},
          .rear_foot = {-0.22F, 0.08F}};
}

Posture defeat_posture() {
  Posture posture = posture_of(Move::waiting);
  posture.neck = {0.11F, 0, 1.44F};
  posture.gaze = {0.7F, 0.2F, -0.8F};
  posture.lead_glove = {0.25F, -0.2F, 0.82F};
  posture.rear_glove = {0.03F, 0.24F, 0.8F};
  return posture;
}

}  // namespace understudy::boxing
