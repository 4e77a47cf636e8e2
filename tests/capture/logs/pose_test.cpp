#include "capture/logs/export.hpp"
#include "tests/capture/logs/workshop.hpp"
#include "tests/support/catch.hpp"

namespace understudy::test {
namespace {

constexpr const char* posed_log =
    "player,kind,action,PosX,PosZ,Yaw,state\nann,human,go,1,2,-1.5707963,up\nann,human,go,2,2,,up\n";

TEST_CASE("a pose is named in any case, its radians become degrees, and export remembers it") {
  Workshop shop;
  shop.settings = {.pose = {"PosX", "posz", "YAW"}, .facing_unit = AngleUnit::radians};
  const Track track = shop.write("runs.csv", posed_log).import().at(0).tracks.at(0);
  CHECK(track.schema.pose == Pose{"posx", "posz", "yaw"});
  const std::size_t yaw = find_attribute(track.schema, "yaw").value();
  CHECK(track.situation(0)[yaw] == Approx(-90));
  CHECK(is_unknown(track.situation(1)[yaw]));
  CHECK(shop.warnings.empty());
  CHECK(export_log(std::vector{shop.out()}, shop.folder / "again.csv", {}).pose == track.schema.pose);
}

TEST_CASE("degrees that look like radians get a warning") {
  Workshop shop;
  shop.settings.pose = {"posx", "posz", "yaw"};
  shop.write("runs.csv", posed_log).import();
  CHECK_THAT(shop.warnings, contains("--facing-unit radians"));
}

TEST_CASE("a pose must name different numbers") {
  CHECK_THAT(refusal(posed_log, {.pose = {"posx", "posy"}}),
             contains("\"posy\" is not an attribute") && contains("posz"));
  CHECK_THAT(refusal(posed_log, {.pose = {"posx", "posz", "state"}}), contains("--facing: \"state\" does not hold"));
  CHECK_THAT(refusal(posed_log, {.pose = {"posx", "PosX"}}), contains("named twice"));
}

}  // namespace
}  // namespace understudy::test
