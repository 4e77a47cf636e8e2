#include "replay/known_ground.hpp"

#include <array>

#include "tests/support/catch.hpp"

namespace understudy {
namespace {

/// At 10 fps, pushes from x = 9 down to 2, and then rests between -1 and 1.
KnownGround ground_of_cart(bool steers_at_rest) {
  Track track{{"ann", Kind::scripted},
              {.game = "cart",
               .role = "player",
               .fps = 10,
               .attributes = {{"x"}},
               .actions = {"idle", "push"},
               .controls = {{"push", -9, 9}}}};
  for (int frame = 0; frame < 30; ++frame) {
    const bool pushes = frame < 8;
    const int x = pushes ? 9 - frame : frame % 3 - 1;
    const std::array<double, 1> situation{static_cast<double>(x)};
    const std::array<std::int32_t, 1> controls{pushes ? -9 : steers_at_rest ? -x : 0};
    track.append({frame, situation, controls, static_cast<ActionId>(pushes ? 1 : 0), 0, frame == 0 || frame == 8});
  }
  ActingGraph graph(track.schema);
  graph.learn("m", track);
  return KnownGround(graph);
}

TEST_CASE("a steered action ends, after a second, where its trainer did only other things") {
  const KnownGround ground = ground_of_cart(true);
  CHECK(ground.least_start(0, 10, std::array{4.0}) == 0.5);
  CHECK(ground.least_start(0, 9, std::array{4.0}) == 0);
  CHECK(ground.least_start(0, 10, std::array{1.0}) == 0);
  CHECK(ground.least_start(0, 10, std::array{unknown}) == 0);
  // Nobody was ever there, so nothing says that another action is better.
  CHECK(ground.least_start(0, 10, std::array{-4.0}) == 0);
  CHECK(ground_of_cart(false).least_start(0, 10, std::array{4.0}) == 0);
}

}  // namespace
}  // namespace understudy
