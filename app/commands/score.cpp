#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/trainers.hpp"
#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "replay/clone_file.hpp"
#include "replay/editing/moments.hpp"
#include "replay/imitation.hpp"

namespace understudy {
namespace {

/// One row for each decision, with the clone's whole distribution.
class PredictionsFile {
 public:
  PredictionsFile(const fs::path& path, const Schema& schema)
      : draft_(path), file_(draft_.path(), path), schema_(schema) {
    std::string header = "player,match,frame,action,predicted,probability";
    for (const std::string& action : schema.actions) header += "," + csv_cell("p:" + action);
    file_.write(header + "\n");
  }

  void add(std::string_view player, std::string_view match, const Prediction& prediction) {
    std::string row = fmt::format("{},{},{},{},{},{}", csv_cell(player), csv_cell(match), prediction.frame,
                                  csv_cell(prediction.action), csv_cell(schema_.actions[prediction.likeliest]),
                                  prediction.probability);
    for (const double probability : prediction.probabilities) row += fmt::format(",{}", probability);
    file_.write(row + "\n");
  }

  void finish() {
    file_.close();
    draft_.publish();
  }

 private:
  Draft draft_;
  OutputFile file_;
  const Schema& schema_;
};

class ScoreCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "GRAPH", .target = &graph_, .help = "The clone's .graph file", .required = true},
        {.name = "TAKES",
         .target = &takes_,
         .help = "Takes that it did not learn from, or folders of them",
         .required = true},
        {.name = "--player",
         .target = &players_,
         .help = "Whose tracks to foresee; may be repeated (default: every human's or, if the clone learned from no "
                 "human, its own trainers')",
         .value_name = "NAME"},
        {.name = "--predictions",
         .target = &predictions_,
         .help = "Also write the probabilities at each decision",
         .value_name = "FILE.csv"},
    };
  }

  Exit run(Console& console) override {
    const CloneFile clone = load_clone(graph_);
    const CaseIndex index(clone.graph, clone.chain);
    const LearnedPlay learned(clone.graph);
    std::optional<PredictionsFile> predictions;
    if (predictions_) predictions.emplace(*predictions_, index.schema());
    if (players_.empty()) players_ = default_players(clone.graph);

    ImitationScore score;
    std::size_t tracks = 0;
    std::vector<std::string> familiar;
    const auto visit = [&](Source&& source, const fs::path& file) {
      ++tracks;
      const bool is_listed = !familiar.empty() && familiar.back() == file.string();
      if (!is_listed && learned.contains(source.match, source.track)) familiar.push_back(file.string());
      const std::string player = source.track.player.name;
      score.add(index, std::move(source.track), [&](const Prediction& prediction) {
        if (predictions) predictions->add(player, source.match, prediction);
      });
    };
    require_players(players_, for_each_track(takes_, named_or_human(players_), console, visit));
    if (score.decisions() == 0) throw Error("there is nothing to foresee: no track has a second action");
    if (predictions) predictions->finish();
    if (!familiar.empty()) {
      console.warn(
          fmt::format("{} learned from {} scored here, so this score flatters it: {}. For a fair one, use other takes "
                      "or `learn --holdout`",
                      graph_.string(), counted(familiar.size(), "take"), listed(familiar, "and", 3)));
    }

    console.say("{} on {} in {}:", graph_.string(), counted(score.decisions(), "decision"), counted(tracks, "track"));
    Json result{{"tracks", tracks}, {"learned_from", familiar}};
    present(score, index.schema(), console, result);
    console.result(result);
    return Exit::done;
  }

 private:
  static std::vector<std::string> default_players(const ActingGraph& graph) {
    std::set<std::string> trainers;
    for (const Source& source : graph.sources()) {
      if (source.track.player.kind == Kind::human) return {};
      if (!is_made_up(source.track.player)) trainers.insert(source.track.player.name);
    }
    return {trainers.begin(), trainers.end()};
  }

  fs::path graph_;
  std::vector<fs::path> takes_;
  std::vector<std::string> players_;
  std::optional<fs::path> predictions_;
};

const bool score_added = add_command<ScoreCommand>({
    .name = "score",
    .topic = Topic::clone,
    .summary = "Measure how well a clone foresees a player's actions and timing",
    .example = "understudy score ana.graph later-takes --player ana --predictions ana.csv",
});

}  // namespace
}  // namespace understudy
