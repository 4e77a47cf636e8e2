#include "replay/learning/learn.hpp"

#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/describe.hpp"
#include "app/trainers.hpp"
#include "base/error.hpp"
#include "base/publication.hpp"
#include "base/text.hpp"
#include "replay/imitation.hpp"

namespace understudy {
namespace {

bool is_trainer(const Player& player) { return player.kind == Kind::human || player.kind == Kind::scripted; }

class LearnCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "TAKES", .target = &takes_, .help = "Takes, or folders of them", .required = true},
        {.name = "--player",
         .target = &players_,
         .help = "Whose tracks to learn from; repeat it to pool several (default: every human's)",
         .value_name = "NAME"},
        {.name = "--each-player",
         .target = &each_player_,
         .help = "One graph for each human or scripted player: DIR/NAME.graph for --out DIR, or X-NAME.graph for --out "
                 "X.graph",
         .excludes = {"--player"}},
        {.name = "--chain",
         .target = &chain_,
         .help = "Match by this TOML chain instead of deriving one",
         .value_name = "FILE"},
        {.name = "--holdout",
         .target = &holdout_,
         .help = "Leave every fourth match out of the graph, and score the clone on those"},
        {.name = "--out", .target = &out_, .help = "The graph to write", .value_name = "X.graph", .required = true},
    };
  }

  Exit run(Console& console) override {
    if (!each_player_) check_replaceable(out_);
    std::map<std::string, std::vector<Source>> sets;
    const std::set<Player> present = for_each_track(
        takes_, each_player_ ? is_trainer : named_or_human(players_), console, [&](Source&& source, const fs::path&) {
          sets[each_player_ ? source.track.player.name : ""].push_back(std::move(source));
        });
    if (!each_player_ || sets.empty()) require_players(players_, present);

    if (each_player_) {
      console.result({{"graphs", learn_each(sets, console)}});
    } else {
      console.result(learn(std::move(sets.begin()->second), out_, console));
    }
    return Exit::done;
  }

 private:
  Json learn_each(std::map<std::string, std::vector<Source>>& sets, Console& console) {
    Publication files;
    Json graphs = Json::array();
    try {
      for (auto& [name, sources] : sets) graphs.push_back(learn(std::move(sources), path_for(name), console));
    } catch (const Error& error) {
      if (graphs.empty()) throw;
      throw Error("{}; so none of the graphs was written", error.what());
    }
    files.publish();
    return graphs;
  }

  /// Names that differ may give one file name, above all where the disk ignores letter case.
  fs::path path_for(const std::string& player) {
    std::string stem = safe_file_name(player);
    for (int copy = 2; !stems_.insert(lower_case(stem)).second; ++copy)
      stem = fmt::format("{}-{}", safe_file_name(player), copy);
    if (out_.extension() != ".graph") return out_ / (stem + ".graph");
    return out_.parent_path() / fmt::format("{}-{}.graph", out_.stem().string(), stem);
  }

  Json learn(std::vector<Source> sources, const fs::path& path, Console& console) const {
    std::vector<Source> held_out = holdout_ ? hold_out(sources) : std::vector<Source>();
    const bool can_score =
        std::ranges::any_of(held_out, [](const Source& held) { return samples_of(held.track).size() > 1; });
    if (holdout_ && !can_score) {
      const std::string_view cause = held_out.empty() ? "there are fewer than four matches" : "those hold no decision";
      if (!each_player_) throw Error("--holdout scores on every fourth match, but {}", cause);
      console.warn(fmt::format("{} is not scored on every fourth match: {}", path.string(), cause));
    }
    const CloneFile clone = learn_clone(std::move(sources), chain_, console.progress("Deriving the chain"));
    save_clone(clone, path);
    Json result = describe_clone(clone, path, console);
    if (can_score) {
      const CaseIndex index(clone.graph, clone.chain);
      ImitationScore score;
      for (Source& source : held_out) score.add(index, std::move(source.track));
      console.say("On {} in {} held out:", counted(score.decisions(), "decision"), counted(held_out.size(), "track"));
      present(score, index.schema(), console, result);
    }
    return result;
  }

  std::vector<fs::path> takes_;
  std::vector<std::string> players_;
  bool each_player_ = false;
  std::optional<fs::path> chain_;
  bool holdout_ = false;
  fs::path out_;
  std::set<std::string> stems_;
};

const bool learn_added = add_command<LearnCommand>({
    .name = "learn",
    .topic = Topic::clone,
    .summary = "Build a clone's acting graph from takes",
    .example = "understudy learn takes --player ana --out ana.graph\n"
               "understudy learn takes --each-player --holdout --out clones",
});

}  // namespace
}  // namespace understudy
