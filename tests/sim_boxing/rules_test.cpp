#include <numbers>

#include <rapidcheck.h>

#include "base/random.hpp"
#include "sim_boxing/rules/sight.hpp"
#include "tests/support/catch.hpp"

namespace understudy::boxing {
namespace {

using enum Move;
using Result = Blow::Result;
using Stage = Fight::Stage;

/// Two boxers face to face in the middle of the ring.
struct Sparring {
  explicit Sparring(int millimetres = 850, Format format = {}) : fight(start_fight(format, 0)) {
    red = {.position = {-millimetres / 2, 0}, .facing = {unit, 0}};
    blue = {.position = {millimetres / 2, 0}, .facing = {-unit, 0}};
  }

  void hold(int frames, const Pad& reds = {}, const Pad& blues = {}) {
    for (int i = 0; i < frames; ++i) step(fight, {reds, blues});
  }

  /// Red taps `punch`; returns what came of it while blue held `blues`.
  Blow throw_at(Move punch, const Pad& blues = {}) {
    hold(1, pad_for(punch), blues);
    while (fight.blows[0].result == Result::none && red.move == punch) hold(1, {}, blues);
    return fight.blows[0];
  }

  int frames_until_red_is_ready(const Pad& blues) {
    int frames = 0;
    for (; red.move != ready; ++frames) hold(1, {}, blues);
    return frames;
  }

  void floor_blue() {
    red.position = blue.position - along(red.facing, 850);
    blue.health = 1;
    throw_at(jab);
  }

  Fight fight;
  Boxer& red = fight.boxers[0];
  Boxer& blue = fight.boxers[1];
};

}  // namespace

TEST_CASE("a one-frame tap throws a whole punch, which lands after its wind-up") {
  const auto [punch, wind_up, damage] = GENERATE(table<Move, int, int>({{jab, 16, 18},
                                                                        {cross, 22, 40},
                                                                        {hook, 26, 66},
                                                                        {uppercut, 31, 88},
                                                                        {body_jab, 18, 15},
                                                                        {body_cross, 24, 33},
                                                                        {body_hook, 27, 52},
                                                                        {body_uppercut, 31, 70}}));
  Sparring ring;
  ring.hold(1, pad_for(punch));
  ring.hold(wind_up - 1);
  CHECK(phase_of(ring.red) == Phase::wind_up);
  CHECK(ring.blue.health == full);
  ring.hold(1);
  CHECK(ring.blue.health == full - damage);
  CHECK(ring.blue.stamina == (is_body_punch(punch) ? full - 3 * damage : full));
  ring.hold(100);
  CHECK(ring.blue.health == full - damage);
}

TEST_CASE("each defence stops some punches and lets others through") {
  const auto [defence, punch, result] = GENERATE(table<Move, Move, Result>({
      {block_high, hook, Result::blocked},
      {block_high, body_hook, Result::landed},
      {block_low, body_jab, Result::blocked},
      {block_low, jab, Result::landed},
      {lean, hook, Result::dodged},
      {lean, uppercut, Result::dodged},
      {lean, jab, Result::landed},
      {lean, body_hook, Result::landed},
      {duck, jab, Result::dodged},
      {duck, cross, Result::dodged},
      {duck, hook, Result::dodged},
      {duck, uppercut, Result::counter},
      {duck, body_cross, Result::landed},
  }));
  CAPTURE(defence, punch);
  CHECK(Sparring().throw_at(punch, pad_for(defence)).result == result);
}

TEST_CASE("leaning escapes a jab from long range") {
  CHECK(Sparring(1150).throw_at(jab, pad_for(lean)).result == Result::dodged);
}

TEST_CASE("circling slips a cross but not a jab") {
  CHECK(Sparring().throw_at(cross, {.circle = 1}).result == Result::dodged);
  CHECK(Sparring().throw_at(jab, {.circle = 1}).result == Result::landed);
}

TEST_CASE("a punch reaches as far as its stated range") {
  const Move punch = GENERATE(jab, cross, hook, uppercut, body_cross);
  CHECK(Sparring(range_of(punch) * 10).throw_at(punch).result == Result::landed);
  CHECK(Sparring(range_of(punch) * 10 + 40).throw_at(punch).result == Result::none);
}

TEST_CASE("a boxer is free soonest after a hit and latest after a miss") {
  const auto recovery = [](Move defence) {
    Sparring ring;
    ring.throw_at(cross, pad_for(defence));
    return ring.frames_until_red_is_ready(pad_for(defence));
  };
  CHECK(recovery(ready) == 3 + 9);
  CHECK(recovery(block_high) == 3 + 18);
  CHECK(recovery(duck) == 3 + 18 + 12);
}

TEST_CASE("a jab stops a cross, a cross stops a hook, and a hook comes through a jab") {
  const auto damages = [](Move reds, Move blues) {
    Sparring ring;
    ring.hold(30, pad_for(reds), pad_for(blues));
    return std::pair(full - ring.blue.health, full - ring.red.health);
  };
  CHECK(damages(jab, cross) == std::pair(27, 0));
  CHECK(damages(cross, hook) == std::pair(60, 0));
  CHECK(damages(hook, jab) == std::pair(66, 18));
  CHECK(damages(cross, cross) == std::pair(40, 40));
}

TEST_CASE("a heavy counter stuns for a second") {
  Sparring ring;
  CHECK(ring.throw_at(uppercut, pad_for(duck)).damage == 132);
  ring.hold(59, {}, pad_for(block_high));
  CHECK(ring.blue.move == stunned);
  ring.hold(1, {}, pad_for(block_high));
  CHECK(ring.blue.move == block_high);
}

TEST_CASE("a guard with no stamina behind it breaks") {
  Sparring ring;
  ring.blue.stamina = 50;
  CHECK(ring.throw_at(hook, pad_for(block_high)).result == Result::guard_broken);
  CHECK(ring.blue.move == stunned);
}

TEST_CASE("a tired boxer punches later and more softly") {
  Sparring ring;
  ring.red.stamina = 100;
  CHECK(ring.throw_at(cross).damage == 20);
  CHECK(ring.red.frame == 22 + 6);
}

TEST_CASE("a punch pressed a little early is thrown as soon as it can be") {
  const auto [pressed_at, thrown] = GENERATE(table<int, bool>({{3, false}, {8, true}, {25, true}}));
  Sparring ring;
  ring.hold(1, pad_for(jab));
  ring.hold(pressed_at - 1);
  ring.hold(1, pad_for(cross));
  ring.hold(16 + 3 + 7 - pressed_at);
  CHECK(ring.red.move == (thrown ? cross : ready));
}

TEST_CASE("holding a punch's button throws it once") {
  Sparring ring;
  ring.hold(200, pad_for(jab));
  CHECK(ring.blue.health == full - 18);
}

TEST_CASE("body pressed just after a punch still lowers it") {
  const auto [late, punch] = GENERATE(table<int, Move>({{2, body_hook}, {8, hook}}));
  Sparring ring;
  ring.hold(late, pad_for(hook));
  ring.hold(3, pad_for(body_hook));
  CHECK(ring.red.move == punch);
}

TEST_CASE("a boxer gets up from two knockdowns but not from a third") {
  Sparring ring;
  for (const int health : {500, 300}) {
    ring.floor_blue();
    REQUIRE(ring.fight.stage == Stage::count);
    CHECK(ring.blue.move == down);
    const int clock = ring.fight.clock;
    ring.hold(ring.fight.pause, pad_for(hook));
    CHECK(ring.fight.clock == clock);
    CHECK(ring.blue.move == ready);
    CHECK(ring.blue.health == health);
  }
  ring.floor_blue();
  ring.hold(ring.fight.pause);
  CHECK(ring.fight.stage == Stage::over);
  CHECK(verdict_of(ring.fight) == Outcome{0, "knockout in round 1"});
}

TEST_CASE("rounds are scored ten to nine, less a point for a knockdown") {
  Sparring ring(850, {.rounds = 3, .round_seconds = 2});
  const auto finish_round = [&ring] {
    for (const int round = ring.fight.round; ring.fight.round == round && ring.fight.stage != Stage::over;)
      ring.hold(1);
    return std::pair(ring.fight.cards[0].points, ring.fight.cards[1].points);
  };
  ring.hold(1, {}, pad_for(cross));
  CHECK(finish_round() == std::pair(9, 10));
  CHECK(ring.red.health == full);
  CHECK(finish_round() == std::pair(19, 20));
  ring.floor_blue();
  CHECK(finish_round() == std::pair(29, 28));
  CHECK(verdict_of(ring.fight) == Outcome{0, "decision, 29-28"});
}

TEST_CASE("boxers who knock each other out draw") {
  Sparring ring;
  ring.red.health = ring.blue.health = 1;
  ring.fight.cards[0].knockdowns = ring.fight.cards[1].knockdowns = 2;
  ring.hold(17, pad_for(jab), pad_for(jab));
  CHECK(verdict_of(ring.fight) == Outcome{{}, "double knockout in round 1"});
}

TEST_CASE("each boxer sees the ring from where they stand") {
  Sparring ring(1000);
  ring.hold(6, pad_for(body_hook), pad_for(duck));
  const Sight blues = sight_of(ring.fight, 1);
  CHECK(blues.distance == 96);
  CHECK(blues.opponent_move == body_hook);
  CHECK(blues.opponent_phase == Phase::wind_up);
  CHECK(blues.opponent_frame == 5);
  CHECK(blues.opponent_stamina == 89);
  CHECK(blues.move == duck);
  CHECK(blues.ropes == 180);
  CHECK(blues.x == 50);
  CHECK(blues.facing == 180);

  // Blue faces down the x axis, so their right is up the y axis.
  ring.hold(20, {}, {.circle = 1});
  CHECK(ring.blue.position.y > 200);
  CHECK(sight_of(ring.fight, 1).open_side == Side::left);
  CHECK(sight_of(ring.fight, 0).opponent_footwork == Footwork::circling);
}

TEST_CASE("facing is within a degree of the true angle") {
  for (int degrees = 0; degrees < 360; ++degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    const Vec direction{static_cast<int>(unit * std::cos(angle)), static_cast<int>(unit * std::sin(angle))};
    CHECK(degrees_of(direction) == degrees);
  }
}

TEST_CASE("whatever is pressed, the boxers stay in the ring and apart, and neither seat is favoured") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random(seed);
    Fight fight = start_fight({.rounds = 2, .round_seconds = 15}, seed);
    Fight swapped = fight;
    std::swap(swapped.boxers[0], swapped.boxers[1]);
    std::array<Pad, 2> pads;
    bool sound = true;
    while (sound && fight.stage != Stage::over) {
      for (std::size_t seat = 0; seat < 2; ++seat) {
        if (!random.chance(1, 20)) continue;
        pads[seat] =
            pad_for(random.chance(1, 2) ? ready : static_cast<Move>(random.between(1, static_cast<int>(duck))));
        // One presses on while the other gives ground, which takes them to the ropes.
        pads[seat].advance = seat == 0 ? 1 : random.between(-1, 0);
        pads[seat].circle = random.between(-1, 1);
      }
      step(fight, pads);
      step(swapped, {pads[1], pads[0]});
      sound = length(fight.boxers[0].position - fight.boxers[1].position) >= 640;
      for (std::size_t seat = 0; seat < 2; ++seat) {
        const Boxer& boxer = fight.boxers[seat];
        const Boxer& twin = swapped.boxers[1 - seat];
        sound = sound && std::max(std::abs(boxer.position.x), std::abs(boxer.position.y)) <= ring_limit &&
                boxer.position == twin.position && boxer.health == twin.health && boxer.move == twin.move;
      }
    }
    RC_ASSERT(sound);
  }));
}

}  // namespace understudy::boxing
