#include <set>

#include "tests/sim_wolf/worlds.hpp"
#include "tests/support/catch.hpp"

namespace understudy::wolf {
namespace {

const std::string cellar_text = R"(version = 1
name = The cellar  // A comment.
facing = south
patrol = 1 2
[map]
#BWSMFO####
#@.:#a....#
#!..|.....#
#.+.#1.v.2#
#########X#
###########
[room a]
light = 30
guards = 2
)";

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

TEST_CASE("a level reads the same however it was saved") {
  const std::string text = GENERATE(
      as<std::string>{}, std::string(cellar_text), "\xef\xbb\xbf" + cellar_text, replaced(cellar_text, "\n", "\r\n"),
      replaced(cellar_text, "\n", "\r"), replaced(cellar_text, "\n", " \t\n\n\t"),
      cellar_text.substr(0, cellar_text.size() - 1), replaced(cellar_text, "[room a]", "[ Room A ]"));
  const Level level = read_level(text, "cellar.level");
  CHECK(level.name == "The cellar");
  CHECK(level.width == 11);
  CHECK(level.height == 6);
  CHECK(level.start == middle_of({1, 1}));
  CHECK(level.start_facing == quarter_turn);
  CHECK(level.exit == Cell{9, 4});
  CHECK(level.at({6, 0}).wall == Wall::window);
  CHECK(level.items.at(1).thing == Item::first_aid);
  CHECK(level.ornaments.at(0).spot == middle_of({1, 2}));
  CHECK(level.doorways.at(0).is_north_south);
  CHECK(level.rooms.at(0).light == 100);
  CHECK(level.rooms.at(1).light == 30);
  CHECK(level.sentries.at(1).beat == std::vector<Cell>{{5, 3}, {9, 3}});
  CHECK(start_world({.level = &level}, 1).guards.size() == 4);
  // Two diagonal steps, and seven straight ones.
  CHECK(level.paths.cost({1, 1}, {9, 4}) == 2 * 3 + 7 * 2);
}

TEST_CASE("a faulty level is refused at its line") {
  const auto check = [](std::string_view old, std::string_view with, const std::string& message) {
    CHECK_THROWS_WITH(read_level(replaced(cellar_text, old, with), "cellar.level"),
                      contains("cellar.level:" + message));
  };
  check("version = 1\n", "", "1: a level begins with `version = 1`");
  check("version = 1", "version = 2", "1: this Understudy reads");
  check("version", "\xff\xfev", "1: this is not text in UTF-8");
  check("facing", "facign", "3: expected a heading");
  check("south", "down", "3: `facing` must be");
  check("#!..|", "  .!..|", "8:3: the outer wall has a hole");
  check("#!..|", "#!.|", "8: this row has 10 tiles, and the first has 11");
  check("#!..|", "#!?.|", "8:3: `?` is no mark");
  check("#!..|", "#! .|", "8:3: a row of the map has only ASCII marks");
  check("#!..|", "#!|.|", "8:3: this door has no frame");
  check("#!..|", "#!@.|", "8:3: a map has only one @");
  check("#!..|", "#!..#", "9:8: the player cannot reach this guard");
  check(".v.2#", ".v2##", "10:10: the player cannot reach the exit");
  check("@", ".", "5: the map has no player");
  check("patrol = 1 2", "patrol = 1 3", "4: a patrol is a list of digits");
  check("patrol = 1 2", "", "9:6: 1 marks a point");
  check("[room a]", "[room b]", "12: no room is marked b");
  check("light = 30", "light = 130", "13: `light` must be a whole number from 0 to 100");
  check("light = 30", "guards = 1", "14: `guards` is set already, at line 13");
  check("guards = 2", "guards = 13", "14: this room has space for 12 guards");
  check("#BWSMFO####", std::string(65, '#'), "6: a map has at most 64 rows of 64 tiles");
  CHECK_THROWS_WITH(test::level_of("\n###\n#@#\n###"), contains("has no guard"));
  const std::string wall = "\n" + std::string(60, '#');
  const std::string crowd = "\n#." + std::string(57, '>') + "#";
  CHECK_THROWS_WITH(test::level_of(wall + crowd + crowd + wall), contains("5:46: a level has at most 100 guards"));
}

TEST_CASE("a damaged level is refused or can be played") {
  Random random(1);
  int played = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = cellar_text;
    for (int i = 0; i < 2; ++i) text[random.below(text.size())] = cellar_text[random.below(text.size())];
    try {
      const Level level = read_level(text, "cellar.level");
      World world = start_world({.level = &level}, 1);
      test::hold(world, {.walk = 100, .turn = -40, .fire = true, .use = true}, 200);
      ++played;
    } catch (const std::runtime_error& error) {
      REQUIRE_THAT(error.what(), contains("cellar.level:"));
    }
  }
  CHECK(played > 20);
}

TEST_CASE("the castle has ten rooms and 17 guards whom the seed places, and the arena is empty") {
  const Level& castle = castle_level();
  CHECK(castle.rooms.size() == 10);
  CHECK(castle.par_seconds == 90);
  std::set<std::pair<Length, Length>> places;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const World world = start_world({.level = &castle}, seed);
    CHECK(world.guards.size() == 17);
    for (const Guard& guard : world.guards) places.emplace(guard.spot.x, guard.spot.y);
  }
  CHECK(places.size() > 120);
  CHECK(std::ranges::count(arena_level().tiles, Tile::Type::floor, &Tile::type) == 100);
  CHECK(arena_level().rooms.at(0).is_plain);
}

}  // namespace
}  // namespace understudy::wolf
