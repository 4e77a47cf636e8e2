#include <algorithm>

#include "base/error.hpp"
#include "capture/take_file.hpp"
#include "capture/take_set.hpp"
#include "sim_wolf/guards/guards.hpp"
#include "sim_wolf/wolf.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/view/events.hpp"
#include "tests/view/transcript.hpp"
#include "view/experiment/experiment_scene.hpp"

namespace understudy::test {
namespace {

/// Matches of two seconds and a tally.
TrialPlan brief_trials(std::size_t trials = 1, std::uint64_t seed = 1) {
  const Game& game = wolf_game();
  return {&game,
          {game.inner_side()->entrant("builtin").value(), game.inner_side()->entrant("hgnn").value()},
          trials,
          seed,
          {{"level", "arena"}, {"seconds", "2"}}};
}

/// One run of the program, with keys from the test.
struct Visit {
  explicit Visit(const TempDir& folder, TrialPlan plan = brief_trials(), const std::string& name = "ana")
      : logbook(std::move(plan), {name, Kind::scripted}, folder.path()),
        scene(logbook, load_lone_bindings(wolf_game(), {}).front(), [](const std::string& fault) { FAIL(fault); }) {}

  void press(std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      tap(scene, key);
      note_screen();
    }
  }

  /// Holds a key that walks.
  void play(int frames) {
    scene.handle(key_event("W", true));
    for (int frame = 0; frame < frames; ++frame) scene.step();
    note_screen();
  }

  void note_screen() {
    Transcript canvas;
    scene.draw(canvas);
    seen += canvas.all + scene.title();
  }

  Logbook logbook;
  ExperimentScene scene;
  std::string seen;
};

}  // namespace

TEST_CASE("trials are shuffled in balanced blocks, and another opponent changes nobody's matches") {
  const auto order_of = [](const TrialPlan& plan) {
    std::vector<std::size_t> order;
    for (const ExperimentTrial& trial : schedule(plan)) order.push_back(trial.opponent);
    return order;
  };
  const std::vector<std::size_t> order = order_of(brief_trials(12));
  REQUIRE(order.size() == 24);
  CHECK(std::count(order.begin(), order.begin() + 10, 0) == 5);
  CHECK(std::count(order.begin() + 10, order.begin() + 20, 0) == 5);
  CHECK(std::count(order.begin() + 20, order.end(), 0) == 2);
  CHECK(order == order_of(brief_trials(12)));
  CHECK(order != order_of(brief_trials(12, 2)));

  TrialPlan alone = brief_trials(12);
  alone.opponents.pop_back();
  for (const ExperimentTrial& trial : schedule(alone)) {
    CHECK(std::ranges::count(schedule(brief_trials(12)), trial.seed, &ExperimentTrial::seed) == 1);
  }
}

TEST_CASE("nothing that a person sees names their opponent") {
  const TempDir folder;
  Visit visit(folder);
  visit.press({"Return", "Return"});
  visit.play(30);
  CHECK(visit.scene.wants_mouse());
  visit.press({"Escape", "Return"});
  visit.play(400);
  visit.press({"Return", "Return"});
  visit.play(400);
  visit.press({"Return"});
  REQUIRE(visit.logbook.is_over());
  for (const fs::path& file : files_under(folder.path())) visit.seen += file.filename().string();
  CHECK_THAT(visit.seen, contains("Trial 2 of 2"));
  for (const char* name : {"builtin", "hgnn", "OFSM", "HGNN"}) CHECK_THAT(visit.seen, !contains(name));
}

TEST_CASE("a trial that is left goes on from the same frame, as if it had never stopped") {
  const TempDir unbroken;
  Visit whole(unbroken);
  whole.press({"Return", "Return"});
  whole.play(400);
  whole.press({"Q"});

  const TempDir folder;
  {
    Visit crashed(folder);
    crashed.press({"Return", "Return"});
    crashed.play(45);
  }
  {
    Visit glance(folder);
    CHECK(glance.logbook.next() == std::pair<std::size_t, std::size_t>{1, 45});
    glance.press({"Return", "Q"});
  }
  Visit again(folder);
  again.press({"Return", "Return"});
  again.play(400);
  again.press({"Q"});

  const std::vector<fs::path> takes = find_takes({&folder.path(), 1});
  REQUIRE(takes.size() == 1);
  CHECK((load_take(takes[0]).checkpoints == load_take(find_takes({&unbroken.path(), 1}).at(0)).checkpoints));
  const std::vector<ExperimentTrial> results = again.logbook.results();
  REQUIRE(results.size() == 1);
  CHECK(results[0].breaks == 1);
  CHECK(results[0].values == whole.logbook.results().at(0).values);
}

TEST_CASE("an experiment goes on only as it began, and not at all once it is ended") {
  const TempDir folder;
  {
    Visit visit(folder);
    visit.press({"Return", "Return"});
    visit.play(20);
    visit.press({"Escape", "Q"});
  }
  CHECK_THROWS_WITH(Visit(folder, brief_trials(2)), contains("begun with trials 1, not 2"));
  CHECK_THROWS_WITH(Visit(folder, brief_trials(), "ben"), contains("begun with player ana"));
  TrialPlan retrained = brief_trials();
  retrained.opponents[1].definition = wolf::policy_text({});
  CHECK_THROWS_WITH(Visit(folder, retrained), contains("has changed since"));

  Visit(folder).logbook.end_early();
  const Visit after(folder);
  CHECK(after.logbook.is_over());
  CHECK(after.logbook.results().at(0).ending == ExperimentTrial::Ending::abandoned);
}

}  // namespace understudy::test
