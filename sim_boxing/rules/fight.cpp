#include "sim_boxing/rules/fight.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/random.hpp"

namespace understudy::boxing {
namespace {

using Stage = Fight::Stage;

constexpr int interval_frames = 150;
constexpr int verdict_frames = 120;
constexpr int interval_health = 150;
constexpr int mark_distance = 1200;  // Millimetres from the centre to where a round starts.
constexpr int neutral_distance = 2100;
constexpr int stroll_speed = 16;

/// After a boxer's first knockdown, and their second.
struct Recovery {
  int count;
  int health;
};
constexpr std::array<Recovery, last_knockdown - 1> recoveries{{{4, 500}, {7, 300}}};

bool knocked_out(const Card& card) { return card.knockdowns == last_knockdown; }

void halt(Fight& fight, Stage stage, int frames) {
  fight.stage = stage;
  fight.pause = frames;
  for (Boxer& boxer : fight.boxers) {
    begin(boxer, boxer.health == 0 ? Move::down : Move::waiting, frames);
    boxer.queued_for = 0;
  }
}

void call_knockdown(Fight& fight) {
  int count = 0;
  for (std::size_t seat = 0; seat < 2; ++seat) {
    if (fight.boxers[seat].health > 0) continue;
    Card& card = fight.cards[seat];
    ++card.knockdowns;
    ++card.round_knockdowns;
    if (!knocked_out(card)) count = std::max(count, recoveries[card.knockdowns - 1].count);
  }
  if (std::ranges::any_of(fight.cards, knocked_out)) {
    halt(fight, Stage::verdict, verdict_frames);
  } else {
    halt(fight, Stage::count, fall_frames + count * count_frames);
  }
}

/// Ten points to the boxer with fewer knockdowns or else more damage, nine to the other; each knockdown costs one more.
void score_round(std::array<Card, 2>& cards) {
  const auto merit = [](const Card& card) { return std::pair(-card.round_knockdowns, card.round_damage); };
  for (std::size_t seat = 0; seat < 2; ++seat) {
    cards[seat].points += (merit(cards[seat]) < merit(cards[1 - seat]) ? 9 : 10) - cards[seat].round_knockdowns;
  }
  for (Card& card : cards) card.round_damage = card.round_knockdowns = 0;
}

void box(Fight& fight, const std::array<Pad, 2>& pads) {
  auto& boxers = fight.boxers;
  const std::array before{boxers[0].position, boxers[1].position};
  for (std::size_t seat = 0; seat < 2; ++seat) {
    obey(boxers[seat], pads[seat]);
    walk(boxers[seat], pads[seat], before[1 - seat]);
  }
  make_room(boxers[0], boxers[1]);

  fight.blows = {judge_blow(boxers[0], boxers[1]), judge_blow(boxers[1], boxers[0])};
  for (std::size_t seat = 0; seat < 2; ++seat) follow_through(boxers[seat], fight.blows[seat]);
  for (std::size_t seat = 0; seat < 2; ++seat) {
    suffer(boxers[1 - seat], fight.blows[seat]);
    fight.cards[seat].round_damage += fight.blows[seat].damage;
  }

  fight.clock = std::max(0, fight.clock - 1);
  if (boxers[0].health == 0 || boxers[1].health == 0) {
    call_knockdown(fight);
  } else if (fight.clock == 0) {
    score_round(fight.cards);
    const bool last = fight.round == fight.format.rounds;
    halt(fight, last ? Stage::verdict : Stage::interval, last ? verdict_frames : interval_frames);
  }
}

/// While the boxing is halted, those on their feet give each other room.
void stroll(Fight& fight) {
  const std::array before{fight.boxers[0].position, fight.boxers[1].position};
  for (std::size_t seat = 0; seat < 2; ++seat) {
    Boxer& boxer = fight.boxers[seat];
    const Vec other = before[1 - seat];
    walk(boxer, {}, other);
    if (boxer.move == Move::down) continue;
    const Vec away = direction_of(before[seat] - other);
    const Vec goal =
        fight.stage == Stage::interval ? along(away, mark_distance) : other + along(away, neutral_distance);
    boxer.position = toward(boxer.position, goal, stroll_speed);
  }
  make_room(fight.boxers[0], fight.boxers[1]);
}

void resume(Fight& fight) {
  const bool new_round = fight.stage == Stage::interval;
  if (new_round) {
    ++fight.round;
    fight.clock = fight.format.round_seconds * frames_per_second;
  }
  for (std::size_t seat = 0; seat < 2; ++seat) {
    Boxer& boxer = fight.boxers[seat];
    if (boxer.move == Move::down) boxer.health = recoveries[fight.cards[seat].knockdowns - 1].health;
    if (new_round) boxer.health = std::min(full, boxer.health + interval_health);
    begin(boxer, Move::ready);
  }
  fight.stage = Stage::boxing;
}

void wait(Fight& fight, const std::array<Pad, 2>& pads) {
  fight.blows = {};
  --fight.pause;
  for (std::size_t seat = 0; seat < 2; ++seat) {
    Boxer& boxer = fight.boxers[seat];
    ++boxer.frame;
    boxer.busy = fight.pause;
    boxer.buttons = pads[seat].punches;
    change_stamina(boxer, fight.stage == Stage::interval ? 7 : 3);
  }
  stroll(fight);
  if (fight.pause > 0) return;
  if (fight.stage == Stage::verdict) {
    fight.stage = Stage::over;
  } else {
    resume(fight);
  }
}

}  // namespace

Fight start_fight(const Format& format, std::uint64_t seed) {
  Fight fight{.format = format, .clock = format.round_seconds * frames_per_second};
  Random random(seed);
  auto& [red, blue] = fight.boxers;
  red.position = {-mark_distance + random.between(-200, 200), random.between(-400, 400)};
  blue.position = {mark_distance + random.between(-200, 200), random.between(-400, 400)};
  red.facing = direction_of(blue.position - red.position);
  blue.facing = Vec{} - red.facing;
  return fight;
}

void step(Fight& fight, const std::array<Pad, 2>& pads) {
  if (fight.stage == Stage::boxing) {
    box(fight, pads);
  } else {
    wait(fight, pads);
  }
}

Outcome verdict_of(const Fight& fight) {
  const auto& [red, blue] = fight.cards;
  if (knocked_out(red) && knocked_out(blue)) return {{}, fmt::format("double knockout in round {}", fight.round)};
  if (knocked_out(red) || knocked_out(blue)) {
    return {knocked_out(red) ? 1U : 0U, fmt::format("knockout in round {}", fight.round)};
  }
  if (red.points == blue.points) return {{}, fmt::format("level on points, {}-{}", red.points, blue.points)};
  return {red.points > blue.points ? 0U : 1U,
          fmt::format("decision, {}-{}", std::max(red.points, blue.points), std::min(red.points, blue.points))};
}

std::uint64_t hash_of(const Fight& fight) {
  Hasher hasher;
  hasher.add(fight.format.rounds).add(fight.format.round_seconds);
  hasher.add(fight.stage).add(fight.pause).add(fight.round).add(fight.clock);
  for (const Boxer& boxer : fight.boxers) add_to_hash(hasher, boxer);
  for (const Card& card : fight.cards) {
    hasher.add(card.points).add(card.knockdowns).add(card.round_damage).add(card.round_knockdowns);
  }
  return hasher.value();
}

}  // namespace understudy::boxing
