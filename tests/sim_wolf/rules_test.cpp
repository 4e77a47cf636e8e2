#include <cmath>
#include <numbers>

#include "sim_wolf/rules/sight.hpp"
#include "sim_wolf/rules/space.hpp"
#include "tests/sim_wolf/worlds.hpp"
#include "tests/support/catch.hpp"

namespace understudy::wolf {
namespace {

using test::facing_guard;
using test::hold;
using test::in_tiles;
using test::mean_over;

const char* const two_rooms = R"(
  ###########
  #....#....#
  #..@.|...>#
  #....#...X#
  ###########)";

TEST_CASE("whole-number angles agree with the library's") {
  double worst_sine = 0;
  int worst_angle = 0;
  for (int angle = 0; angle < 65536; angle += 7) {
    const double radians = angle * std::numbers::pi / 32768;
    worst_sine = std::max(worst_sine, std::abs(in_tiles(sine(static_cast<Angle>(angle))) - std::sin(radians)));
    const Spot way{static_cast<Length>(1e6 * std::cos(radians)), static_cast<Length>(1e6 * std::sin(radians))};
    worst_angle = std::max(worst_angle, std::abs(turn_between(static_cast<Angle>(angle), angle_of(way))));
  }
  CHECK(worst_sine < 0.001);
  CHECK(worst_angle * 360.0 / 65536 < 0.1);
}

TEST_CASE("the player walks, runs and turns at the stated speeds") {
  const Level level = test::hall();
  const auto after_a_second = [&](const Pad& pad) {
    World world = start_world({.level = &level}, 1);
    world.hero.spot = {15 * tile, 2 * tile};
    hold(world, pad, 60);
    return world.hero;
  };
  const auto near = [](double value) { return Approx(value).margin(0.02); };
  CHECK(in_tiles(after_a_second({.walk = 100}).spot.x) == near(15 + 5.6));
  CHECK(in_tiles(after_a_second({.walk = 50}).spot.x) == near(15 + 2.8));
  CHECK(in_tiles(after_a_second({.walk = 100, .run = true}).spot.x) == near(15 + 11.2));
  CHECK(in_tiles(after_a_second({.walk = -100}).spot.x) == near(15 - 5.6 * 2 / 3));
  CHECK(in_tiles(after_a_second({.strafe = 100}).spot.y) == near(2 + 5.6));
  CHECK(in_tiles(after_a_second({.walk = 100, .strafe = 100}).spot.y) == near(2 + 5.6 / std::numbers::sqrt2));
  CHECK(degrees_of(after_a_second({.turn = 100}).facing) == 122);
  CHECK(degrees_of(after_a_second({.turn = -100, .run = true}).facing) == 360 - 245);
  CHECK(degrees_of(after_a_second({.aim = 15}).facing) == 90);
}

TEST_CASE("the player slides along a wall, and stops at a guard") {
  const Level level = test::hall();
  World world = start_world({.level = &level}, 1);
  world.hero.facing = turned(0, -quarter_turn / 2);
  hold(world, {.walk = 100}, 120);
  CHECK(in_tiles(world.hero.spot.y) == Approx(1.3).margin(0.001));
  CHECK(in_tiles(world.hero.spot.x) == Approx(2.5 + 11.2 / std::numbers::sqrt2).margin(0.03));

  world = facing_guard({.level = &level}, 2, Guard::Mode::startled);
  world.guards[0].clock = 1000;
  hold(world, {.walk = 100}, 60);
  CHECK(in_tiles(world.hero.spot.x) == Approx(4.5 - 0.65).margin(0.05));
}

TEST_CASE("random play never puts a body in a wall, a door or another body, and a copy plays on alike") {
  const auto is_clear = [](const World& world, Spot spot) {
    for (int way = 0; way < 8; ++way) {
      if (is_solid(world, cell_of(spot + along(turned(0, way * 8192), body_radius * 95 / 100)))) return false;
    }
    return true;
  };
  const std::array script{Behaviour::advance, Behaviour::strafe, Behaviour::advance, Behaviour::retreat};
  std::vector<Behaviour> genes;
  for (int i = 0; i < 15; ++i) genes.insert(genes.end(), script.begin(), script.end());
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    World world = start_world({.level = &castle_level(), .script = std::span(genes).first(seed * genes.size())}, seed);
    for (Guard& guard : world.guards) guard.mode = Guard::Mode::fighting;
    world.hero.health = 1'000'000;
    World twin = world;
    Random random(seed);
    Pad pad;
    int faults = 0;
    for (int frame = 0; frame < 3000; ++frame) {
      if (frame % 20 == 0) {
        pad = {random.between(-100, 100), random.between(-100, 100), random.between(-100, 100), 0, true, false, true};
      }
      step(world, pad);
      step(twin, pad);
      faults += is_clear(world, world.hero.spot) ? 0 : 1;
      for (const Guard& guard : world.guards) {
        const auto touches = [&](const Guard& other) { return is_within(other.spot - guard.spot, 2 * body_radius); };
        faults += is_clear(world, guard.spot) && std::ranges::count_if(world.guards, touches) == 1 ? 0 : 1;
      }
    }
    CHECK(faults == 0);
    CHECK(hash_of(twin) == hash_of(world));
    step(twin, {.aim = 1});
    step(world, {});
    CHECK(hash_of(twin) != hash_of(world));
  }
}

TEST_CASE("a door takes 0.9 s to move, stays for 4.3 s and waits for whoever is in it") {
  const Level level = test::level_of(two_rooms);
  World world = start_world({.level = &level}, 1);
  step(world, {.use = true});
  CHECK(world.doors[0].openness == 1);
  hold(world, {.walk = 100}, 52);
  CHECK(in_tiles(world.hero.spot.x) == Approx(4.7).margin(0.001));
  hold(world, {}, 1 + 258);
  CHECK(world.doors[0].openness == 54);

  SECTION("empty") {
    world.hero.spot.x = 3 * tile;
    hold(world, {}, 53);
    CHECK(world.doors[0].openness == 1);
  }
  SECTION("the player") {
    hold(world, {.walk = 100}, 3);
    hold(world, {}, 600);
    CHECK(world.doors[0].openness == 54);
  }
  SECTION("a body") {
    world.hero.spot.x = 3 * tile;
    world.guards.push_back({.spot = middle_of({5, 2}), .mode = Guard::Mode::dead});
    hold(world, {}, 600);
    CHECK(world.doors[0].openness == 54);
  }
}

TEST_CASE("each weapon has its rate, and the knife comes out when the rounds are gone") {
  const Level level = test::hall();
  const auto armed = [&](Weapon weapon) {
    World world = start_world({.level = &level}, 1);
    world.hero.facing = 2 * quarter_turn;
    world.hero.weapon = world.hero.best_weapon = weapon;
    world.hero.ammunition = 30;
    return world;
  };
  for (const auto& [weapon, shots] :
       {std::pair{Weapon::knife, 0}, {Weapon::pistol, 1}, {Weapon::submachine_gun, 6}, {Weapon::machine_gun, 12}}) {
    World world = armed(weapon);
    hold(world, {.fire = true}, 60);
    CHECK(world.score.shots == shots);
    CHECK(world.hero.ammunition == 30 - shots);
  }
  World world = armed(Weapon::pistol);
  for (int frame = 0; frame < 60; ++frame) step(world, {.fire = frame % 2 == 0});
  CHECK(world.score.shots == 3);
  step(world, {.weapon = Weapon::machine_gun});
  CHECK(world.hero.weapon == Weapon::pistol);
  hold(world, {.next_weapon = true}, 4);
  CHECK(world.hero.weapon == Weapon::knife);

  world = armed(Weapon::machine_gun);
  hold(world, {.fire = true}, 200);
  CHECK(world.score.shots == 30);
  CHECK(world.hero.weapon == Weapon::knife);
  world.items.push_back({Item::dropped_clip, world.hero.spot});
  step(world, {});
  CHECK(world.hero.weapon == Weapon::machine_gun);
  CHECK(world.hero.ammunition == 4);
}

TEST_CASE("a shot's mean damage follows the distance, the aim and the guard's awareness") {
  const Level level = test::hall();
  const auto damage = [&](Weapon weapon, double tiles, int degrees_off, Guard::Mode mode = Guard::Mode::startled) {
    return mean_over(4000, [&](std::uint64_t seed) {
      World world = facing_guard({.level = &level}, tiles, mode, seed);
      world.guards[0].health = 1000;
      world.hero.weapon = weapon;
      world.hero.facing = turned(0, turn_of_degrees(degrees_off));
      step(world, {.fire = true});
      return world.score.damage_dealt;
    });
  };
  const auto about = [](double value) { return Approx(value).epsilon(0.05); };
  CHECK(damage(Weapon::pistol, 1.9, 0) == about(31.5));
  CHECK(damage(Weapon::pistol, 3.9, -7) == about(21));
  CHECK(damage(Weapon::pistol, 4, 7) == about(21 * 208 / 256.0));
  CHECK(damage(Weapon::machine_gun, 10, 0) == about(21 * 136 / 256.0));
  CHECK(damage(Weapon::pistol, 3, 9) == 0);
  CHECK(damage(Weapon::pistol, 3, 0, Guard::Mode::standing) == about(42));
  CHECK(damage(Weapon::knife, 1.4, 0) == about(7.5));
  CHECK(damage(Weapon::knife, 1.6, 0) == 0);
}

TEST_CASE("a shot hits the nearest guard, and none behind a shut door") {
  const Level level = test::level_of(R"(
    ############
    #@.>.>.|..>#
    ############)");
  World world = start_world({.level = &level}, 1);
  world.hero.ammunition = 100;
  world.hero.health = 1000;
  for (int frame = 0; frame < 1200; ++frame) {
    step(world, {.fire = frame % 2 == 0});
    if (world.guards[0].health > 0) REQUIRE(world.guards[1].health == 25);
  }
  CHECK(world.score.kills == 2);
  CHECK(world.score.damage_dealt == 50);
  CHECK(world.items.size() == 2);
}

TEST_CASE("items give what they should, and are left by one who needs none") {
  const Level level = test::level_of(R"(
    ################
    #@:+%/=.......>#
    ################)");
  World world = start_world({.level = &level}, 1);
  world.hero.health = 50;
  hold(world, {.walk = 100}, 60);
  CHECK(world.hero.health == 50 + 25 + 10);
  CHECK(world.hero.ammunition == 8 + 8 + 6 + 6);
  CHECK(world.hero.weapon == Weapon::machine_gun);

  world = start_world({.level = &level, .pistol_only = true}, 1);
  world.hero.ammunition = 95;
  hold(world, {.walk = 100}, 60);
  CHECK(world.hero.ammunition == 100);
  CHECK(world.hero.weapon == Weapon::pistol);
  CHECK(world.items.size() == 2);
}

TEST_CASE("a level ends at the exit once its guards are dead, at death or at the time limit") {
  const Level level = test::level_of(two_rooms);
  World world = start_world({.level = &level, .seconds = 10}, 1);
  World::Ending ending = World::Ending::timed_out;
  world.hero.spot = middle_of({1, 1});
  SECTION("cleared") {
    world.guards[0].spot = middle_of({1, 1});
    world.hero.spot = middle_of({9, 3});
    step(world, {});
    CHECK(world.stage == World::Stage::playing);
    world.guards[0].mode = Guard::Mode::dead;
    world.score.kills = 1;
    step(world, {});
    CHECK(reward_of(world) == 100);
    ending = World::Ending::cleared;
  }
  SECTION("died") {
    world.hero.spot = middle_of({8, 2});
    world.hero.health = 1;
    while (world.stage == World::Stage::playing) step(world, {});
    CHECK(reward_of(world) == -101);
    ending = World::Ending::died;
  }
  SECTION("timed out") { hold(world, {}, 600); }
  CHECK(world.ending == ending);
  hold(world, {.walk = 100}, 179);
  CHECK(world.stage == World::Stage::tally);
  step(world, {});
  CHECK(world.stage == World::Stage::over);
  CHECK(world.frame == world.score.frames + 180);
}

TEST_CASE("a duel starts as its glimpse says, and ends with its script") {
  const std::array script{Behaviour::retreat, Behaviour::strafe};
  World world = start_duel({.level = &arena_level(), .script = script}, {7, 90, Weapon::submachine_gun, 3}, 1);
  CHECK(world.guards.at(0).health == 7);
  CHECK(world.hero.weapon == Weapon::submachine_gun);
  const Sight sight = sight_of(world);
  CHECK(sight.health == 90);
  CHECK(sight.ammunition == 3);
  CHECK(sight.guard_bearing == 0);
  CHECK(sight.guard_distance == 127);
  hold(world, {}, 119);
  CHECK(world.guards[0].behaviour == Behaviour::strafe);
  CHECK(world.stage == World::Stage::playing);
  step(world, {});
  CHECK(world.stage == World::Stage::over);
}

TEST_CASE("the situation shows the way and the walls, and no guard who is hidden") {
  const Level level = test::level_of(two_rooms);
  World world = start_world({.level = &level}, 1);
  world.hero.spot = {4 * tile, 3 * tile + tile / 4};
  world.hero.facing = 3 * quarter_turn;
  const Schema schema = player_schema();
  validate(schema);
  std::vector<double> situation(schema.attributes.size());
  const auto value = [&](const char* name) {
    observe(world, situation);
    return situation.at(find_attribute(schema, name).value());
  };
  CHECK(is_unknown(value("guard_bearing")));
  CHECK(value("room_ahead") == 20);
  CHECK(value("room_right") == 5);
  CHECK(value("room_behind") == 5);
  CHECK(value("facing") == 270);

  world.hero.spot = middle_of({1, 2});
  CHECK(value("waypoint_bearing") == 90);
  CHECK(value("waypoint_distance") == 40);
  world.doors[0] = {door_travel_frames, door_stay_frames};
  CHECK(value("waypoint_distance") == 80);
  CHECK(value("guards_seen") == 0);
  world.hero.facing = turned(0, turn_of_degrees(30));
  CHECK(value("guard_bearing") == -30);
  CHECK(value("off_by") == 30);
  CHECK(sight_of(world).sights == Sights::off);
  hold(world, {.aim = -100}, 3);
  CHECK(value("contact") == 3);
  CHECK(sight_of(world).sights == Sights::on);

  world.items.push_back({Item::first_aid, middle_of({1, 1})});
  CHECK(sight_of(world).errand == Errand::guard);
  world.hero.health = 40;
  CHECK(sight_of(world).errand == Errand::health);
  CHECK(waypoint_of(world) == middle_of({1, 1}));
}

TEST_CASE("an action names what the controls do") {
  const Schema schema = player_schema();
  const auto name = [&](const Pad& pad) {
    std::vector<std::int32_t> controls(schema.controls.size());
    write_pad(pad, controls);
    return schema.actions.at(action_of(read_pad(controls)));
  };
  CHECK(name({.walk = 10}) == "idle");
  CHECK(name({.walk = 100, .strafe = -100, .aim = 9}) == "forward+left+nudge-right");
  CHECK(name({.walk = -60, .turn = -100, .fire = true}) == "back+turn-left+fire");
  CHECK(name({.strafe = 100, .turn = 100, .run = true}) == "right+spin-right");
  CHECK(name({.walk = 100, .use = true}) == "use");
  CHECK(name({.next_weapon = true}) == "next-weapon");
  CHECK(name({.weapon = Weapon::submachine_gun}) == "submachine-gun");
}

}  // namespace
}  // namespace understudy::wolf
