#include "sim_boxing/rules/boxer.hpp"

#include <algorithm>

namespace understudy::boxing {
namespace {

// Millimetres a frame.
constexpr int advance_speed = 24;
constexpr int retreat_speed = 17;
constexpr int circle_speed = 14;  // The camera orbits with it; any faster is dizzying at close range.
constexpr int acceleration = 5;

constexpr int closest = 660;         // Millimetres between centres.
constexpr int turn_rate = unit / 9;  // About 6 degrees a frame.
constexpr int committed_frames = 8;  // The end of a wind-up, when the punch no longer follows its target.
constexpr int late_body_frames = 3;  // Two keys pressed "together" are this far apart.
constexpr int tired_wind_up = 6;
constexpr int dodge_cost = 25;

bool adds_body(const Pad& pad, Move punch) { return pad.body && (pad.punches & button_of(punch)) != 0; }

void note_punches(Boxer& boxer, const Pad& pad) {
  boxer.queued_for = std::max(0, boxer.queued_for - 1);
  if (const unsigned pressed = pad.punches & ~boxer.buttons; pressed != 0) {
    boxer.queued = punch_among(pressed, pad.body);
    boxer.queued_for = buffer_frames;
  } else if (boxer.queued_for >= buffer_frames - late_body_frames && adds_body(pad, boxer.queued)) {
    boxer.queued = to_body(boxer.queued);
  }
  boxer.buttons = pad.punches;
}

void throw_punch(Boxer& boxer, Move move) {
  const Punch& punch = punch_of(move);
  boxer.wind_up = punch.wind_up + (boxer.stamina < tired ? tired_wind_up : 0);
  boxer.power = std::min(100, 40 + boxer.stamina / 10);
  boxer.touched = false;
  begin(boxer, move, boxer.wind_up + active_frames + punch.recovery);
  change_stamina(boxer, -punch.cost);
}

void lower_aim(Boxer& boxer) {
  const Punch& high = punch_of(boxer.move);
  boxer.move = to_body(boxer.move);
  const Punch& low = punch_of(boxer.move);
  boxer.wind_up += low.wind_up - high.wind_up;
  boxer.busy += low.wind_up - high.wind_up + low.recovery - high.recovery;
}

void take_stance(Boxer& boxer, Move stance) {
  if (is_dodge(stance) && boxer.stamina < (stance == boxer.move ? 1 : 2 * dodge_cost)) stance = Move::ready;
  if (stance == boxer.move) return;
  begin(boxer, stance);
  if (is_dodge(stance)) change_stamina(boxer, -dodge_cost);
}

int breath(const Boxer& boxer, const Pad& pad) {
  if (boxer.move == Move::ready) return pad.advance == 0 && pad.circle == 0 ? 3 : 2;
  if (is_dodge(boxer.move)) return -1;
  return is_punch(boxer.move) ? 0 : 1;
}

/// In percent of full speed.
int mobility(const Boxer& boxer) {
  if (boxer.move == Move::ready) return 100;
  return is_block(boxer.move) && boxer.busy == 0 ? 45 : 0;
}

void keep_inside(Boxer& boxer) {
  boxer.position = {std::clamp(boxer.position.x, -ring_limit, ring_limit),
                    std::clamp(boxer.position.y, -ring_limit, ring_limit)};
}

}  // namespace

Phase phase_of(const Boxer& boxer) {
  if (!is_punch(boxer.move)) return Phase::none;
  if (boxer.frame < boxer.wind_up) return Phase::wind_up;
  if (boxer.frame < boxer.wind_up + active_frames) return Phase::active;
  return boxer.touched ? Phase::recovery : Phase::missed;
}

void begin(Boxer& boxer, Move move, int busy) {
  boxer.move = move;
  boxer.frame = 0;
  boxer.busy = busy;
}

void change_stamina(Boxer& boxer, int amount) { boxer.stamina = std::clamp(boxer.stamina + amount, 0, full); }

void obey(Boxer& boxer, const Pad& pad) {
  ++boxer.frame;
  boxer.busy = std::max(0, boxer.busy - 1);
  note_punches(boxer, pad);
  if (is_punch(boxer.move)) {
    if (boxer.frame <= late_body_frames && adds_body(pad, boxer.move)) lower_aim(boxer);
    if (boxer.frame == boxer.wind_up + active_frames && !boxer.touched) boxer.busy += overreach;
  }

  const Move stance = stance_of(pad);
  if (boxer.busy > 0) {
    // A boxer pinned behind their guard can still move it up or down.
    if (is_block(boxer.move) && is_block(stance) && stance != boxer.move) begin(boxer, stance, boxer.busy);
  } else if (boxer.queued_for > 0) {
    boxer.queued_for = 0;
    throw_punch(boxer, boxer.queued);
  } else {
    take_stance(boxer, stance);
  }
  change_stamina(boxer, breath(boxer, pad));
}

void walk(Boxer& boxer, const Pad& pad, Vec opponent) {
  const bool committed = is_punch(boxer.move) && boxer.frame >= boxer.wind_up - committed_frames &&
                         boxer.frame < boxer.wind_up + active_frames;
  if (!committed && boxer.move != Move::down) {
    boxer.facing = direction_of(toward(boxer.facing, direction_of(opponent - boxer.position), turn_rate));
  }

  const int pace = mobility(boxer) * (pad.advance != 0 && pad.circle != 0 ? 71 : 100) / 100;
  const int forward = phase_of(boxer) == Phase::wind_up
                          ? lunge_speed
                          : pad.advance * (pad.advance > 0 ? advance_speed : retreat_speed) * pace / 100;
  const int right = pad.circle * circle_speed * pace / 100;
  boxer.forward_speed += std::clamp(forward - boxer.forward_speed, -acceleration, acceleration);
  boxer.right_speed += std::clamp(right - boxer.right_speed, -acceleration, acceleration);
  boxer.position =
      boxer.position + along(boxer.facing, boxer.forward_speed) - along(left_of(boxer.facing), boxer.right_speed);
}

void make_room(Boxer& first, Boxer& second) {
  // Whatever the ropes stop one boxer from giving is halved by each pass.
  for (int pass = 0; pass < 4; ++pass) {
    keep_inside(first);
    keep_inside(second);
    const Vec gap = second.position - first.position;
    const int overlap = closest - length(gap);
    if (overlap <= 1) return;
    const Vec push = along(direction_of(gap), overlap / 2);
    first.position = first.position - push;
    second.position = second.position + push;
  }
  keep_inside(first);
  keep_inside(second);
}

void add_to_hash(Hasher& hasher, const Boxer& boxer) {
  hasher.add(boxer.position.x).add(boxer.position.y).add(boxer.facing.x).add(boxer.facing.y);
  hasher.add(boxer.forward_speed).add(boxer.right_speed).add(boxer.move).add(boxer.frame).add(boxer.busy);
  hasher.add(boxer.wind_up).add(boxer.power).add(boxer.touched).add(boxer.health).add(boxer.stamina);
  hasher.add(boxer.buttons).add(boxer.queued).add(boxer.queued_for);
}

}  // namespace understudy::boxing
