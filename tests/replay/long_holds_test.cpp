#include "replay/long_holds.hpp"

#include "tests/replay/chains.hpp"
#include "tests/support/catch.hpp"

namespace understudy {
namespace {

TEST_CASE("a long hold's end is also foreseen by the attribute that told it") {
  Track track = test::toy_track("");
  const auto hold = [&](ActionId action, int frames, double foe) {
    for (int i = 0; i < frames; ++i) {
      track.append({static_cast<std::int64_t>(track.size()), std::array<double, 2>{50, foe},
                    std::array<std::int32_t, 1>{action}, action});
    }
  };
  for (const auto& [frames, foe] : {std::pair{69, 0.0}, {100, 1.0}, {69, 0.0}}) {
    hold(test::idle, frames, foe);
    for (int i = 0; i < 60; ++i) hold(i % 2 == 0 ? test::jab : test::block, 2, 0);
  }
  const LongHolds long_holds(test::graph_of({track}));

  // From 60 frames on: 21 calm frames with 3 ends, and 40 under a punch with none. Half an end at 3 in 62 is added.
  const double prior = 0.5 * 62 / 3;
  const std::array<double, 2> calm{50, 0};
  CHECK(long_holds.temper(0, 60, calm) == Approx(3.5 / (21 + prior) / 2));
  CHECK(long_holds.temper(0.2, 500, std::array<double, 2>{50, 1}) == Approx(0.1 + 0.5 / (40 + prior) / 2));
  CHECK(long_holds.temper(0.2, 59, calm) == 0.2);
}

}  // namespace
}  // namespace understudy
