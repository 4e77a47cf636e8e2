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

}  // namespace understudy
