#include "sim_boxing/rules/blow.hpp"

#include <algorithm>

namespace understudy::boxing {
namespace {

using Result = Blow::Result;

constexpr int dodge_frames = 2;   // Before the head is out of the way.
constexpr int lean_depth = 380;   // Millimetres.
constexpr int poise_frames = 14;  // The end of a hook's or uppercut's wind-up, when a jab no longer stops it.
constexpr int stun_frames = 60;

bool dodges(const Boxer& defender, Move punch, int spare_reach) {
  if (!is_dodge(defender.move) || defender.frame < dodge_frames || is_body_punch(punch)) return false;
  return defender.move == Move::duck ? punch != Move::uppercut : spare_reach < lean_depth;
}

bool is_exposed(const Boxer& defender, Move punch) {
  const Phase phase = phase_of(defender);
  return phase == Phase::wind_up || phase == Phase::missed ||
         (defender.move == Move::duck && to_head(punch) == Move::uppercut);
}

bool shrugs_off(const Boxer& defender, Move punch) {
  return to_head(punch) == Move::jab && phase_of(defender) == Phase::wind_up && to_head(defender.move) >= Move::hook &&
         defender.frame >= defender.wind_up - poise_frames;
}

}  // namespace

Blow judge_blow(const Boxer& attacker, const Boxer& defender) {
  if (phase_of(attacker) != Phase::active || attacker.touched) return {};
  const Move move = attacker.move;
  const Punch& punch = punch_of(move);
  const Vec gap = defender.position - attacker.position;
  const int spare_reach = punch.reach - length(gap);
  if (spare_reach < 0) return {};
  if (std::abs(extent(gap, left_of(attacker.facing))) > punch.width || dodges(defender, move, spare_reach)) {
    return {Result::dodged, move};
  }

  const int force = punch.damage * attacker.power / 100;
  if (defender.move == (is_body_punch(move) ? Move::block_low : Move::block_high)) {
    const int drain = force * 2;
    // An uppercut to the head comes up between the gloves.
    const int damage = move == Move::uppercut ? force / 3 : force / 10;
    return {drain >= defender.stamina ? Result::guard_broken : Result::blocked, move, damage, drain};
  }
  const bool counter = is_exposed(defender, move) && !shrugs_off(defender, move);
  const int damage = counter ? force * 3 / 2 : force;
  return {counter ? Result::counter : Result::landed, move, damage, is_body_punch(move) ? damage * 3 : 0};
}

void follow_through(Boxer& attacker, const Blow& blow) {
  if (blow.result == Result::none || blow.result == Result::dodged) return;
  attacker.touched = true;
  if (blow.result != Result::blocked) attacker.busy -= punch_of(blow.punch).recovery / 2;
}

void suffer(Boxer& defender, const Blow& blow) {
  if (blow.result == Result::none || blow.result == Result::dodged) return;
  defender.health = std::max(0, defender.health - blow.damage);
  change_stamina(defender, -blow.drain);
  if (shrugs_off(defender, blow.punch)) return;

  const int reel = punch_of(blow.punch).reel;
  const bool heavy = blow.punch == Move::hook || blow.punch == Move::uppercut;
  defender.forward_speed = -(20 + reel / 2);
  if (blow.result == Result::blocked) {
    defender.busy = reel / 2;
    return;
  }
  defender.queued_for = 0;
  if (blow.result == Result::guard_broken || (blow.result == Result::counter && heavy)) {
    begin(defender, Move::stunned, stun_frames);
  } else {
    begin(defender, is_body_punch(blow.punch) ? Move::hit_low : Move::hit_high, reel);
  }
}

}  // namespace understudy::boxing
