#include "report/region_map.hpp"

#include "tests/support/catch.hpp"

namespace understudy {

TEST_CASE("a region map draws each run of a class once, with the lowest y at the bottom") {
  const RegionMap map{{"x", 0, 1, 2}, {"y", 0, 1, 2}, {"<left>"}, {"top"}, {"low", "high"}, {{0, 0, 0, 1}}};
  const std::string svg = draw(map).svg;
  // The map is 168 by 125.
  CHECK_THAT(svg, contains("\"M0 125h168v-62.5h-168zM0 62.5h84v-62.5h-84z\""));
  CHECK_THAT(svg, contains("\"M84 62.5h84v-62.5h-84z\""));
  CHECK_THAT(svg, contains("&lt;left&gt;"));
}

TEST_CASE("a region map puts a mark at its values, in its own map and its class's colour") {
  const RegionMap map{{"x", 0, 1, 2},
                      {"y", 0, 1, 2},
                      {"left", "right"},
                      {"top"},
                      {"low", "high"},
                      {{0, 0, 0, 0}, {0, 0, 0, 0}},
                      {{.map = 1, .x = 1, .y = 0, .class_index = 1, .tooltip = "a row"}}};
  // The second map starts at 188, and three quarters of 168 is 126.
  CHECK_THAT(draw(map).svg, contains("M314.0 89.2a4.5") && contains("<title>a row</title>"));
  CHECK_THAT(draw(map).svg, contains("fill=\"#b23f0c\" stroke=\"#fff\" stroke-width=\".9\"><title>a row"));
}

}  // namespace understudy
