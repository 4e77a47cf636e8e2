#include "capture/action_bins.hpp"

#include <cmath>
#include <numbers>

#include "tests/support/catch.hpp"

namespace understudy {
namespace {

using Shape = ControlGroup::Shape;

std::string binned(const ControlGroup& group, double x, double y = 0) {
  return binned_action({&group, 1}, std::vector{x, y});
}

std::string binned_at(double degrees, int directions) {
  const double angle = degrees * std::numbers::pi / 180;
  return binned({.name = "m", .shape = Shape::stick, .y = 1, .directions = directions}, std::cos(angle),
                std::sin(angle));
}

TEST_CASE("a stick's direction is the nearest point of the compass") {
  const auto [degrees, of_4, of_8, of_16] = GENERATE(table<double, std::string, std::string, std::string>({
      {0, "E", "E", "E"},
      {11, "E", "E", "E"},
      {12, "E", "E", "ENE"},
      {22, "E", "E", "ENE"},
      {23, "E", "NE", "ENE"},
      {44, "E", "NE", "NE"},
      {46, "N", "NE", "NE"},
      {90, "N", "N", "N"},
      {115, "N", "NW", "NNW"},
      {179, "W", "W", "W"},
      {180, "W", "W", "W"},
      {181, "W", "W", "W"},
      {205, "W", "SW", "WSW"},
      {270, "S", "S", "S"},
      {295, "S", "SE", "SSE"},
      {340, "E", "E", "ESE"},
      {359, "E", "E", "E"},
  }));
  CHECK(binned_at(degrees, 4) == "m:" + of_4);
  CHECK(binned_at(degrees, 8) == "m:" + of_8);
  CHECK(binned_at(degrees, 16) == "m:" + of_16);
}

TEST_CASE("a stick's dead zone is round, and includes its edge") {
  const ControlGroup stick{.name = "m", .shape = Shape::stick, .y = 1};
  CHECK(binned(stick, 0.25, 0) == "idle");
  CHECK(binned(stick, 0.26, 0) == "m:E");
  CHECK(binned(stick, 0.17, 0.17) == "idle");  // 0.240 from the middle.
  CHECK(binned(stick, 0.18, 0.18) == "m:NE");  // 0.255.
}

TEST_CASE("strengths split the way from the dead zone to a full tilt, measured from the rest") {
  // The edges are 20, 40, 60 and 80 from the rest.
  const ControlGroup wheel{
      .name = "w", .shape = Shape::axis, .rest = 128, .reach = 100, .dead_zone = 0.2, .strengths = 4};
  CHECK(binned(wheel, 147) == "idle");
  CHECK(binned(wheel, 149) == "w:pos");
  CHECK(binned(wheel, 169) == "w:pos2");
  CHECK(binned(wheel, 207) == "w:pos3");
  CHECK(binned(wheel, 209) == "w:pos4");
  CHECK(binned(wheel, 107) == "w:neg");
  CHECK(binned(wheel, 0) == "w:neg4");
}

TEST_CASE("an action names the groups that are in use, in their order") {
  const std::vector<ControlGroup> groups = {{.name = "move", .shape = Shape::stick, .x = 3, .y = 1},
                                            {.name = "brake", .shape = Shape::axis, .x = 2},
                                            {.name = "fire", .x = 0, .strengths = 3}};
  CHECK(binned_action(groups, std::vector{1.0, -1.0, 0.5, 0.0}) == "move:S+brake:pos+fire");
  CHECK(binned_action(groups, std::vector{1.0, 0.0, 0.0, 0.0}) == "fire");
  CHECK(binned_action(groups, std::vector{0.0, 0.0, 0.0, 0.0}) == "idle");
}

TEST_CASE("a group with a setting out of range is refused by name") {
  CHECK_NOTHROW(validate(ControlGroup{.name = "g", .dead_zone = 0, .directions = 16, .strengths = 4}));
  CHECK_THROWS_WITH(validate(ControlGroup{.name = "g", .reach = 0}), contains("\"g\" needs a finite rest"));
  CHECK_THROWS_WITH(validate(ControlGroup{.name = "g", .rest = NAN}), contains("\"g\" needs a finite rest"));
  CHECK_THROWS_WITH(validate(ControlGroup{.name = "g", .dead_zone = 1}), contains("dead zone of \"g\""));
  CHECK_THROWS_WITH(validate(ControlGroup{.name = "g", .directions = 6}), contains("4, 8 or 16 directions"));
  CHECK_THROWS_WITH(validate(ControlGroup{.name = "g", .strengths = 0}), contains("1 to 4 strengths"));
}

}  // namespace
}  // namespace understudy
