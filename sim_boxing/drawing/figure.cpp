#include "sim_boxing/drawing/figure.hpp"

#include "sim_boxing/drawing/posture.hpp"

namespace understudy::boxing {
namespace {

// Metres.
constexpr float arm_bone = 0.29F;
constexpr float leg_bone = 0.43F;
constexpr float stride_length = 0.62F;

constexpr float strike_frames = 4;  // The end of a wind-up, when the glove travels.

/// How far ahead a punch's glove gets: to the opponent, or as far as it can.
float glove_reach(const Boxer& boxer, const Boxer& opponent) {
  const int distance = std::min(punch_of(boxer.move).reach, length(opponent.position - boxer.position));
  return in_metres(distance) - (boxer.touched && is_block(opponent.move) ? 0.36F : 0.2F);
}

Posture punching(const Boxer& boxer, const Boxer& opponent) {
  const float frame = real(boxer.frame);
  const float lands = real(boxer.wind_up);
  Posture strike = strike_posture(boxer.move, glove_reach(boxer, opponent));
  if (frame <= lands) {
    const Posture coiled = mixed({}, posture_of(boxer.move), 0.82F + 0.28F * frame / lands);
    return mixed(coiled, strike, ramp(frame, lands - strike_frames, lands));
  }

  const float ends = frame + real(boxer.busy);
  float returns = lands + active_frames;
  if (phase_of(boxer) == Phase::missed) {
    const float stumble = ramp(frame, returns, returns + 6);
    strike.neck += Vec3{0.08F, 0, -0.07F} * stumble;
    strike.gaze.z -= 0.3F * stumble;
    (uses_lead_hand(boxer.move) ? strike.lead_glove : strike.rear_glove) += Vec3{0.04F, 0, -0.22F} * stumble;
    returns += overreach / 2.0F;
  }
  return mixed(strike, {}, ramp(frame, returns, std::max(ends, returns + 1)));
}

Posture fallen(const Boxer& boxer, bool gets_up) {
  const Posture lying = posture_of(Move::down);
  if (!gets_up) return lying;
  const float left = real(boxer.busy);
  return mixed(mixed(lying, kneeling_posture(), ramp(left, 100, 60)), {}, ramp(left, fall_frames, 0));
}

Posture swaying(Posture posture, float frame) {
  const Vec3 sway{0.07F * std::sin(frame * 0.17F), 0.06F * std::cos(frame * 0.17F)};
  posture.neck += sway;
  posture.gaze += sway * 4;
  posture.hips += sway * -0.4F;
  return posture;
}

/// The posture of the move alone, as if nothing had come before it.
Posture plain_posture(const Boxer& boxer, const Fight& fight, std::size_t seat) {
  if (is_punch(boxer.move)) return punching(boxer, fight.boxers[1 - seat]);
  const Posture posture = posture_of(boxer.move);
  const float busy = real(boxer.busy);
  const bool decided = fight.stage >= Fight::Stage::verdict;
  switch (boxer.move) {
    case Move::ready: {
      Posture weary = posture;
      weary.neck += {0.05F, 0, -0.03F};
      weary.lead_glove.z -= 0.22F;
      weary.rear_glove.z -= 0.2F;
      return mixed(posture, weary, ramp(real(boxer.stamina), 2 * tired, tired / 2.0F));
    }
    case Move::block_high:
    case Move::block_low: return shifted(posture, Vec3{-0.07F, 0, -0.01F} * ramp(busy, 0, 8));
    case Move::hit_high:
    case Move::hit_low: return mixed({}, posture, ramp(busy, 0, 16));
    case Move::stunned: return mixed({}, swaying(posture, real(boxer.frame)), ramp(busy, 0, 10));
    case Move::down: return fallen(boxer, !decided);
    case Move::waiting:
      if (const auto winner = decided ? verdict_of(fight).winner : std::nullopt) {
        return *winner == seat ? victory_posture() : defeat_posture();
      }
      return mixed({}, posture, decided ? 1 : ramp(busy, 0, 24));
    default: return posture;
  }
}

/// Frames over which a move takes over from the one before.
float blend_frames(Move move) {
  if (is_halted(move)) return fall_frames;
  if (is_reeling(move)) return 3;
  return is_block(move) || is_dodge(move) ? 4 : 7;
}

/// Adds the bounce of a boxer on their toes, and their steps. `velocity` is in the posture's own axes.
Posture enlivened(Posture posture, Vec3 velocity, float stride, float time) {
  const float pace = std::min(1.0F, norm(velocity) / 0.014F);
  const float swing = 2 * pi * stride / stride_length;
  const Vec3 reach = normalised(velocity) * (0.12F * pace * std::sin(swing));
  const float lift = 0.06F * pace * std::cos(swing);
  posture.lead_foot += raised(reach, std::max(0.0F, lift));
  posture.rear_foot += raised(reach * -1, std::max(0.0F, -lift));
  posture.neck += velocity * 1.8F;
  posture.lead_glove += Vec3{std::sin(time * 0.09F), 0, std::cos(time * 0.13F)} * 0.012F;
  return shifted(posture, {0, 0, 0.013F * std::sin(time * 0.16F)});
}

/// Two bones of one length from `root` to `end`, bent toward `bend`; they stretch if they must.
Limb jointed(Vec3 root, Vec3 end, Vec3 bend, float bone) {
  const Vec3 line = normalised(end - root);
  const float half = norm(end - root) / 2;
  const float out = std::sqrt(std::max(0.0F, bone * bone - half * half));
  return {root, mixed(root, end, 0.5F) + normalised(bend - line * dot(bend, line)) * out, end};
}

}  // namespace

Figure figure_of(const Fight& fight, const Traces& traces, std::size_t seat) {
  const Boxer& boxer = fight.boxers[seat];
  const Traces::Seat& trace = traces.seats[seat];
  const Vec3 forward = normalised(in_metres(boxer.facing));
  const Vec3 open = Vec3{forward.y, -forward.x} * (seat == 0 ? 1.0F : -1.0F);

  Posture posture = mixed(plain_posture(trace.left_off, fight, seat), plain_posture(boxer, fight, seat),
                          ramp(real(boxer.frame + 1), 0, blend_frames(boxer.move)));
  if (boxer.move != Move::down) {
    const Vec3 velocity{dot(trace.velocity, forward), dot(trace.velocity, open)};
    posture = enlivened(posture, velocity, trace.stride, real(traces.frames + (seat == 0 ? 0 : 17)));
  }

  const auto turned = [&](Vec3 v) { return raised(forward * v.x + open * v.y, v.z); };
  const auto placed = [&](Vec3 v) { return in_metres(boxer.position) + turned(v); };
  const Vec3 spine = normalised(posture.neck - posture.hips);
  const Vec3 gaze = normalised(posture.gaze);
  const Vec3 chest = posture.neck - spine * 0.05F;
  const Vec3 hip{0.05F, -0.07F, -0.03F};
  const auto arm = [&](Vec3 shoulder, Vec3 glove, Vec3 elbow) {
    return jointed(placed(shoulder), placed(glove), turned(elbow), arm_bone);
  };
  const auto leg = [&](Vec3 top, Vec3 foot) {
    return jointed(placed(top), placed(raised(foot, 0.08F)), turned({1, 0, 0.4F}), leg_bone);
  };
  return {.hips = placed(posture.hips),
          .neck = placed(posture.neck),
          .head = placed(posture.neck + spine * 0.18F + Vec3{0.03F - 0.08F * gaze.z * spine.z}),
          .gaze = turned(gaze),
          .forward = forward,
          .lead_arm = arm(chest + posture.shoulder, posture.lead_glove, posture.lead_elbow),
          .rear_arm = arm(chest - posture.shoulder, posture.rear_glove, posture.rear_elbow),
          .lead_leg = leg(posture.hips + hip, posture.lead_foot),
          .rear_leg = leg(posture.hips + Vec3{-hip.x, -hip.y, hip.z}, posture.rear_foot)};
}

}  // namespace understudy::boxing
