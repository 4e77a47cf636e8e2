#include <algorithm>

#include "capture/take_file.hpp"
#include "capture/take_set.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/paths.hpp"

namespace understudy::test {
namespace {

fs::path first_take(const fs::path& folder) { return find_takes(std::vector{folder}).front(); }

void check_same_play(Track found, const Track& recorded) {
  REQUIRE(found.player == recorded.player);
  REQUIRE(found.schema.attributes.size() == recorded.schema.attributes.size());
  REQUIRE(found.schema.controls.size() == recorded.schema.controls.size());
  // An import puts controls in name order and knows only the range that was used.
  found.schema.controls = recorded.schema.controls;
  found = conformed(found, recorded.schema);
  const auto same = [](double a, double b) { return a == b || (is_unknown(a) && is_unknown(b)); };
  CHECK(std::ranges::equal(found.situations, recorded.situations, same));
  CHECK((found.actions == recorded.actions));
  CHECK((found.rewards == recorded.rewards));
  CHECK(std::ranges::equal(samples_of(found), samples_of(recorded), {}, &Sample::first, &Sample::first));
}

TEST_CASE("export and import carry a mirror match of a built-in game, with its controls kept apart") {
  const TempDir folder;
  run_json({"match", "boxing", "scripted:brawler", "scripted:brawler", "--games", "1", "--out", folder / "played"});
  const Take recorded = load_take(first_take(folder / "played"));
  const fs::path log = folder / GENERATE("log.csv.gz", "log.jsonl");
  const auto exported = run_json({"export", folder / "played", "--out", log});
  CHECK(exported["frames"] == 2 * recorded.tracks[0].size());
  CHECK(exported["fps"] == 60);

  run_json({"import", log, "--out", folder / "back"});
  const Take found = load_take(first_take(folder / "back"));
  REQUIRE(found.tracks.size() == 2);
  check_same_play(found.tracks[0], recorded.tracks[0]);
  check_same_play(found.tracks[1], recorded.tracks[1]);
}

TEST_CASE("export never replaces a take, whatever it is called") {
  const TempDir folder;
  const fs::path disguised = folder / "log.csv";
  save_take({"m1", {{{"ann"}, {.actions = {"jab"}}}}}, disguised);
  const std::string before = contents(disguised);
  CHECK(run({"export", disguised, "--out", disguised}).exit_code == 2);
  CHECK((contents(disguised) == before));
}

}  // namespace
}  // namespace understudy::test
