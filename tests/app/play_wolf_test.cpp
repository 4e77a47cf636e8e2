#include "capture/take_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/cli.hpp"
#include "tests/view/desktop.hpp"

namespace understudy::test {
namespace {

std::vector<std::int32_t> values_of_control(const Track& track, const std::string& control) {
  const std::size_t column = find_control(track.schema, control).value();
  std::vector<std::int32_t> values(track.size());
  for (std::size_t i = 0; i < track.size(); ++i) values[i] = track.controls_at(i)[column];
  return values;
}

/// The value of each press, in turn.
std::vector<std::int32_t> strokes_of(const Track& track, const std::string& control) {
  std::vector<std::int32_t> values = values_of_control(track, control);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  std::erase(values, 0);
  return values;
}

/// Until the clock in the title has moved twice, so that all that was sent so far has been played.
void let_a_second_pass(const Desktop& desktop) {
  for (int tick = 0; tick < 2; ++tick) {
    const std::string title = desktop.title();
    wait_until([&] { return desktop.title() != title; }, [&] { return desktop.title(); });
  }
}

TEST_CASE("keys and a mouse in a real window play the shooter, into a take that verifies") {
  const TempDir folder;
  write_file(folder / "own.toml", "[player1.mouse]\nsensitivity = 2");
  Desktop desktop;
  desktop.open({"play", "wolf", "--as", "keys", "--scripted", "--seed", "1", "--out", folder / "takes", "--bindings",
                folder / "own.toml", "--json"});
  const auto move_mouse = [&](int right) { desktop.xdotool({"mousemove_relative", "--", std::to_string(right), "3"}); };
  desktop.wait_for_title("ready");
  move_mouse(-17);
  desktop.press({"Return"});
  let_a_second_pass(desktop);

  desktop.xdotool({"key", "--delay", "100", "w", "s", "a", "d", "Left", "Right", "e", "m", "m", "space"});
  // Further than the screen is wide, and at the end further than one frame can turn.
  for (const int right : {200, 200, 200, 200, -50, -260}) move_mouse(right);
  desktop.xdotool({"click", "1", "click", "3", "click", "4", "click", "5"});
  let_a_second_pass(desktop);
  desktop.press({"Escape"});
  desktop.wait_for_title("paused");
  move_mouse(31);
  desktop.press({"Return"});
  let_a_second_pass(desktop);
  desktop.press({"Escape", "q"});
  const ProgramResult played = desktop.wait();
  INFO(played.err);
  REQUIRE(played.exit_code == 0);

  const std::string path = nlohmann::json::parse(played.out)["takes"].at(0);
  const Track track = load_take(path).tracks.at(0);
  using Strokes = std::vector<std::int32_t>;
  CHECK(track.player == Player{"keys", Kind::scripted});
  CHECK(strokes_of(track, "walk") == Strokes{100, -100});
  CHECK(strokes_of(track, "strafe") == Strokes{-100, 100});
  CHECK(strokes_of(track, "turn") == Strokes{-100, 100});
  for (const char* control : {"fire", "use", "next_weapon"}) CHECK(strokes_of(track, control) == Strokes{1, 1});
  std::int32_t aimed = 0;
  for (const std::int32_t value : values_of_control(track, "aim")) aimed += value;
  CHECK(aimed == 2 * 490);
  CHECK(run({"watch", path, "--verify"}).exit_code == 0);
}

}  // namespace
}  // namespace understudy::test
