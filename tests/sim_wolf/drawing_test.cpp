#include <numeric>
#include <set>

#include "base/parallel.hpp"
#include "sim_wolf/drawing/guard_sprites.hpp"
#include "sim_wolf/drawing/rooms.hpp"
#include "sim_wolf/drawing/scene.hpp"
#include "sim_wolf/levels/level_text.hpp"
#include "tests/support/catch.hpp"

namespace understudy::wolf::drawing {
namespace {

/// Keeps a picture's pixels, its words with a bar after each, and a corner of each of its red polygons.
struct Snapshot final : Canvas {
  explicit Snapshot(const World& world, const Viewpoint& viewpoint = {}) {
    draw_scene(*this, world, Traces(world), viewpoint);
  }

  void polygon(std::span<const Point> corners, Colour colour) override {
    if (colour.r == 255 && colour.g < 100) reds.push_back(corners.front());
  }
  void gradient(const Box& /*box*/, Colour /*top*/, Colour /*bottom*/) override {}
  void image(const Box& /*box*/, const Image& image) override {
    pixels.assign(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size_bytes());
  }
  void text(std::string_view line, Point /*at*/, const TextStyle& /*style*/) override { (words += line) += '|'; }
  float text_width(std::string_view /*line*/, const TextStyle& /*style*/) override { return 0; }

  std::size_t hash() const { return std::hash<std::string>()(pixels + words); }
  long brightness() const {
    return std::accumulate(pixels.begin(), pixels.end(), 0L, [](long sum, unsigned char byte) { return sum + byte; });
  }

  std::string pixels;
  std::string words = "|";
  std::vector<Point> reds;
};

/// The player is at (1.5, 2.5) and faces east: to a door whose leaf is at x = 4.5, a guard, and a wall at x = 9.
struct TwoRooms {
  Level level = read_level(R"(version = 1
name = Two rooms
par = 75
facing = east
[map]
##########
#a..#b...#
#@..|..<.#
#...#....#
##########
[room a]
name = Porch
[room b]
name = Vault
)",
                           "two.level");
  World world = start_world({.level = &level}, 1);

  Depths depths() const {
    Bitmap view(view_columns, view_rows);
    return draw_rooms(view, world, Scenery(level), Camera(world, Traces(world)));
  }
};

TEST_CASE_METHOD(TwoRooms, "a flat wall is equally deep in every column, and a door's leaf lies half a tile further") {
  const Depths seen = depths();
  CHECK(seen[200] == Approx(2.5));
  CHECK(seen[450] == Approx(2.5));
  CHECK(seen[320] == Approx(3));
}

TEST_CASE_METHOD(TwoRooms, "a door that is half open shows the next room through its left half") {
  world.doors[0].openness = door_travel_frames / 2;
  CHECK(depths()[315] == Approx(7.5));
  CHECK(depths()[325] == Approx(3));
}

TEST_CASE_METHOD(TwoRooms, "a guard shows through an open door, and not through a shut one") {
  const bool is_open = GENERATE(false, true);
  world.doors[0].openness = is_open ? door_travel_frames : 0;
  World turned = world;
  turned.guards[0].facing = 0;
  CHECK((Snapshot(world).hash() != Snapshot(turned).hash()) == is_open);
}

TEST_CASE_METHOD(TwoRooms, "the nearer of two guards covers the farther, whichever comes first") {
  world.doors[0].openness = door_travel_frames;
  world.guards.push_back({.spot = middle_of({6, 2})});
  World swapped = world;
  std::swap(swapped.guards[0], swapped.guards[1]);
  CHECK(Snapshot(world).hash() == Snapshot(swapped).hash());
}

TEST_CASE_METHOD(TwoRooms, "a room's light and its lamps brighten it") {
  const long lit = Snapshot(world).brightness();
  level.rooms[0].light = 20;
  const long dark = Snapshot(world).brightness();
  CHECK(dark < lit * 3 / 4);
  level.ornaments.push_back({Ornament::lamp, world.hero.spot});
  CHECK(Snapshot(world).brightness() > dark * 11 / 10);
}

TEST_CASE_METHOD(TwoRooms, "the picture tells neither the kind of guard nor, unless asked, who plays") {
  const int shot_frames = GENERATE(10, guard_fires_at, guard_shot_frames - 1);
  const auto policy = std::make_unique<Policy>();
  world.doors[0].openness = door_travel_frames;
  World other = world;
  other.terms.policy = policy.get();
  for (World* each : {&world, &other}) {
    each->guards[0].mode = Guard::Mode::fighting;
    each->guards[0].shot_frames = shot_frames;
  }
  other.guards[0].behaviour = Behaviour::stand;
  CHECK(Snapshot(world).hash() == Snapshot(other).hash());
  CHECK_THAT(Snapshot(world, {.labels = {"ana", "gagnn"}}).words, contains("|ana|") && !contains("gagnn"));
}

TEST_CASE_METHOD(TwoRooms, "harm is marked on the side that it came from") {
  const bool is_from_right = GENERATE(false, true);
  world.hero.hurt_at = world.frame;
  world.hero.hurt_from = middle_of({1, is_from_right ? 3 : 1});
  const Snapshot snapshot(world);
  REQUIRE_FALSE(snapshot.reds.empty());
  for (const Point corner : snapshot.reds) CHECK((corner.x > Canvas::width / 2) == is_from_right);
}

TEST_CASE_METHOD(TwoRooms, "the status bar and the tally give the match's figures") {
  world.hero.health = 63;
  world.hero.ammunition = 41;
  world.score = {.frames = 83 * fps, .shots = 9, .damage_dealt = 12, .damage_taken = 37};
  world.frame = world.score.frames;
  CHECK(Snapshot(world).words == "|HEALTH|63|AMMO|41|WEAPON|Pistol|ROOM|Porch|GUARDS LEFT|1|TIME · PAR 1:15|1:23|");

  const auto [ending, heading] =
      GENERATE(table<World::Ending, std::string>({{World::Ending::cleared, "LEVEL CLEARED"},
                                                  {World::Ending::died, "YOU DIED"},
                                                  {World::Ending::timed_out, "OUT OF TIME"}}));
  world.ending = ending;
  world.stage = World::Stage::tally;
  world.frame += tally_frames - 1;
  CHECK_THAT(
      Snapshot(world).words,
      contains(heading +
               "|TIME|1:23|par 1:15|AMMUNITION LEFT|41|9 shots fired|KILLS|0|of 1 guard|DAMAGE TAKEN|37|12 dealt|"));
}

TEST_CASE_METHOD(TwoRooms, "the map shows a room once its door has opened before the player") {
  world.hero.spot = middle_of({3, 2});
  CHECK_THAT(Snapshot(world, {.map = true}).words, !contains("Vault"));
  world.doors[0].openness = 1;
  CHECK_THAT(Snapshot(world, {.map = true}).words, contains("Vault"));
}

TEST_CASE("all that a guard does looks different, from each of eight sides") {
  using Mode = Guard::Mode;
  constexpr int frame = 100;
  std::vector<Guard> guards{{.mode = Mode::standing},
                            {.mode = Mode::patrolling},
                            {.mode = Mode::startled},
                            {.mode = Mode::fighting, .hit_at = frame},
                            {.mode = Mode::dead, .hit_at = frame - 12},
                            {.mode = Mode::dead}};
  for (const Behaviour behaviour : {Behaviour::retreat, Behaviour::strafe, Behaviour::stand, Behaviour::advance}) {
    guards.push_back({.mode = Mode::fighting, .behaviour = behaviour});
    if (behaviour != Behaviour::advance)
      guards.push_back({.mode = Mode::fighting, .behaviour = behaviour, .shot_frames = 25});
  }
  std::set<std::vector<Pixel>> looks;
  for (const Guard& guard : guards) {
    for (int side = 0; side < 8; ++side)
      looks.insert(guard_sprite(posture_of(guard, frame), real(side) * pi / 4).pictures[3].pixels);
  }
  CHECK(looks.size() == 8 * guards.size());
}

TEST_CASE("anywhere in the castle, a picture is the same on any thread and after any other") {
  const Level& level = castle_level();
  Random random(5);
  std::vector<World> worlds;
  while (worlds.size() < 24) {
    World world = start_world({.level = &level}, worlds.size());
    // On a tile's very edge and along an axis, rays meet corners exactly.
    const bool is_square = worlds.size() % 2 == 0;
    const int grain = is_square ? tile : 1;
    world.hero.spot = {random.between(0, level.width * tile - 1) / grain * grain,
                       random.between(0, level.height * tile - 1) / grain * grain};
    world.hero.facing = static_cast<Angle>(is_square ? random.between(0, 7) * 8192 : random.between(0, 65535));
    world.hero.weapon = static_cast<Weapon>(worlds.size() % 4);
    for (Door& door : world.doors) door.openness = random.between(0, door_travel_frames);
    if (level.at(cell_of(world.hero.spot)).type != Tile::Type::wall) worlds.push_back(std::move(world));
  }
  std::vector<std::size_t> hashes(worlds.size());
  parallel_for(worlds.size(), 4, [&](std::size_t i) { hashes[i] = Snapshot(worlds[i], {.map = i % 8 == 7}).hash(); });
  for (std::size_t i = worlds.size(); i-- > 0;) CHECK(Snapshot(worlds[i], {.map = i % 8 == 7}).hash() == hashes[i]);
}

}  // namespace
}  // namespace understudy::wolf::drawing
