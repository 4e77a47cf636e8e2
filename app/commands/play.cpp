#include <algorithm>
#include <numeric>
#include <random>

#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/entrants.hpp"
#include "app/games.hpp"
#include "app/shell_word.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "view/play_scene.hpp"
#include "view/window.hpp"

namespace understudy {
namespace {

/// The name itself where it can be, in any alphabet, as a clone is named after its file.
std::string graph_stem(const std::string& name) {
  const bool fit = name.find('/') == std::string::npos && name[0] != '-' && name[0] != '.' && name.size() <= 100;
  return fit ? name : safe_file_name(name);
}

class Play final : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "GAME", .target = &game_, .help = "A built-in game", .required = true},
        {.name = "--as",
         .target = &names_,
         .help = "Your name in the takes; give it twice for two people at one machine",
         .value_name = "NAME"},
        {.name = "--vs",
         .target = &opponent_,
         .help = "builtin[:easy|normal|hard] (the default), scripted:STYLE or a .graph file",
         .value_name = "WHO"},
        {.name = "--out", .target = &folder_, .help = "The folder for the takes", .value_name = "DIR"},
        {.name = "--seed",
         .target = &seed_,
         .help = "Fixes the game's and opponent's chance; new each time if left out",
         .value_name = "N"},
        {.name = "--option", .target = &options_, .help = "One of the game's settings", .value_name = "NAME=VALUE"},
        {.name = "--bindings",
         .target = &bindings_,
         .help = "A TOML file of the keys and buttons that you want changed",
         .value_name = "FILE"},
        {.name = "--print-bindings",
         .target = &print_bindings_,
         .help = "Print the default bindings, as a start for your own, and leave",
         .excludes = {"--as", "--bindings"}},
        {.name = "--scripted",
         .target = &scripted_,
         .help = "A script presses the keys: record it as kind scripted, not human"},
    };
  }

  Exit run(Console& console) override {
    const Game& game = find_game(game_);
    if (print_bindings_) return print_bindings(game, console);
    check_seats(game);

    Sitting::Plan plan{.trainer_seats = std::vector<std::size_t>(names_.size()),
                       .folder = folder_,
                       .seed = seed_ ? *seed_ : std::random_device()(),
                       .options = parse_game_options(options_)};
    std::iota(plan.trainer_seats.begin(), plan.trainer_seats.end(), 0);
    const std::vector<SeatBindings> bindings = load_bindings(game, bindings_, plan.trainer_seats);
    std::vector<ControlReader> readers(bindings.begin(), bindings.begin() + std::ssize(names_));
    for (std::size_t seat = 0; seat < game.seats().size(); ++seat) {
      plan.entrants.push_back(seat < names_.size()
                                  ? readers[seat].entrant({names_[seat], scripted_ ? Kind::scripted : Kind::human})
                                  : find_entrant(game, seat, opponent_.value_or("builtin")));
    }
    Sitting sitting(game, std::move(plan));
    sitting.recall(console.warner(), console.progress("Reading earlier takes"));

    PlayScene scene(sitting, readers, [&](const std::string& message) { console.error(message); });
    const Pace pace = Window().run(scene, sitting.fps());
    if (scene.stage() == PlayStage::failed) {
      if (!sitting.takes().empty()) console.say("All that reached the disk is kept in {}", folder_.string());
      return Exit::bad_input;
    }
    report(sitting, pace, console);
    return Exit::done;
  }

 private:
  static Exit print_bindings(const Game& game, Console& console) {
    const std::string_view text = game.default_bindings();
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      end = std::min(text.find('\n', start), text.size());
      console.say("{}", text.substr(start, end - start));
    }
    console.result({{"bindings", text}});
    return Exit::done;
  }

  void check_seats(const Game& game) const {
    const std::size_t seats = game.seats().size();
    if (names_.empty()) throw Error("say who is playing with --as NAME");
    if (names_.size() + (opponent_ ? 1 : 0) > seats) {
      throw Error("{} has {}, but --as{} name {}", game.name(), counted(seats, "seat"),
                  opponent_ ? " and --vs" : " options", counted(names_.size() + (opponent_ ? 1 : 0), "player"));
    }
  }

  void report(const Sitting& sitting, const Pace& pace, Console& console) const {
    Json result{{"takes", Json::array()},
                {"seconds", sitting.seconds(sitting.frames())},
                {"seed", sitting.plan().seed},
                {"steps_per_second", pace.steps_per_second},
                {"pictures_per_second", pace.pictures_per_second}};
    if (sitting.takes().empty()) {
      console.say("Nothing was recorded.");
    } else {
      console.say("Recorded {} in {}:", clock_time(sitting.seconds(sitting.frames())),
                  counted(sitting.takes().size(), "take"));
      if (const std::optional<std::string> notice = slowness_notice(pace, sitting.fps())) console.warn(*notice);
    }
    for (const fs::path& take : sitting.takes()) {
      console.say("  {}", take.string());
      result["takes"].push_back(take.string());
    }
    for (const Sitting::Trainer& trainer : sitting.trainers()) {
      const std::string& name = trainer.player.name;
      result["players"].push_back({{"name", name},
                                   {"kind", name_of(trainer.player.kind)},
                                   {"seconds", sitting.seconds(trainer.frames)},
                                   {"nodes", trainer.graph.node_count()},
                                   {"edges", trainer.graph.edge_count()},
                                   {"cases", trainer.graph.cases().size()}});
      if (trainer.frames == 0) continue;
      console.say("{} has {} of play there in all, with {}. To make the clone:", name,
                  clock_time(sitting.seconds(trainer.frames)), counted(trainer.graph.cases().size(), "case"));
      console.say("  understudy learn {} --player {} --out {}", shell_word(folder_.string()), shell_word(name),
                  shell_word(graph_stem(name) + ".graph"));
    }
    console.result(result);
  }

  std::string game_;
  std::vector<std::string> names_;
  std::optional<std::string> opponent_;
  fs::path folder_ = "takes";
  std::optional<std::uint64_t> seed_;
  std::vector<std::string> options_;
  std::optional<fs::path> bindings_;
  bool print_bindings_ = false;
  bool scripted_ = false;
};

const bool added = add_command<Play>({
    .name = "play",
    .topic = Topic::record,
    .summary = "Play a game in a window and record it",
    .example = "understudy play boxing --as ana\n"
               "understudy play boxing --as ana --vs ana.graph\n"
               "understudy play boxing --as ana --as ben",
});

}  // namespace
}  // namespace understudy
