#include "capture/take_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace understudy {
namespace {

Track track_pressing(std::vector<Control> controls, const std::vector<std::int32_t>& steps) {
  Track track{{"ann"}, {.game = "toy", .role = "player", .actions = {"go"}, .controls = std::move(controls)}};
  track.append({.controls = steps, .starts = true});
  return track;
}

TEST_CASE("the scale is the finest at which a control fits 32 bits") {
  CHECK(scale_for("x", 1) == 1'000'000);
  CHECK(scale_for("x", 2147) == 1'000'000);
  CHECK(scale_for("x", 2148) == 100'000);
  CHECK(scale_for("x", 1, 100) == 100);
  CHECK(scale_for("x", 2'147'483'647) == 1);
  CHECK_THROWS_WITH(scale_for("x", 2'147'483'648.0), contains("\"x\" reaches 2147483648"));
}

TEST_CASE("a scale is a power of ten") {
  for (const std::int32_t scale : {0, -10, 20, 10'000'000}) {
    CHECK_THROWS_WITH(validate(Schema{.controls = {{"x", 0, 1, scale}}}), contains("power of ten"));
  }
}

TEST_CASE("a take keeps each track's scales") {
  const Take take{"m",
                  {track_pressing({{"x", -100, 100, 100}, {"fire"}}, {-73, 1}), track_pressing({{"x", -9, 9}}, {5}),
                   track_pressing({{"x", -9, 9, 10}}, {5})}};
  const test::TempDir folder;
  save_take(take, folder / "a.take");
  std::vector<double> raw;
  for (const Track& track : load_take(folder / "a.take").tracks) {
    for (std::size_t i = 0; i < track.controls.size(); ++i)
      raw.push_back(track.schema.controls[i].raw(track.controls[i]));
  }
  CHECK(raw == std::vector{-0.73, 1.0, 5.0, 0.5});
}

TEST_CASE("tracks of two scales merge at the finer one that fits") {
  const Track whole = track_pressing({{"x", -3, 1}}, {-3});
  const Track fine = track_pressing({{"x", -50, 125, 100}}, {73});
  const Schema both = merged(whole.schema, fine.schema);
  CHECK(both.controls == std::vector<Control>{{"x", -300, 125, 100}});
  CHECK(conformed(whole, both).controls == std::vector{-300});
  CHECK(conformed(fine, both).controls == std::vector{73});

  const Schema wide = merged(fine.schema, track_pressing({{"x", 0, 100'000'000}}, {0}).schema);
  CHECK(wide.controls == std::vector<Control>{{"x", -5, 1'000'000'000, 10}});
  CHECK(conformed(fine, wide).controls == std::vector{7});
}

}  // namespace
}  // namespace understudy
