#include <algorithm>

#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/tells.hpp"
#include "app/threads_flag.hpp"
#include "base/text.hpp"
#include "believability/detector/cautions.hpp"
#include "believability/detector/detection.hpp"
#include "believability/detector/lineup.hpp"

namespace understudy {
namespace {

/// With more suspects than this, they are not listed one by one.
constexpr std::size_t most_listed_suspects = 12;

class Detect : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "TAKES", .target = &lineup_.takes, .help = "Takes of one game, or folders of them", .required = true},
        {.name = "--player",
         .target = &lineup_.suspects,
         .help = "The suspect; may be repeated (default: all who are neither human nor of the reference's kind)",
         .value_name = "NAME"},
        {.name = "--reference",
         .target = &lineup_.reference,
         .help = "The kind that the suspect should pass for: human (the default), scripted, clone or bot",
         .value_name = "KIND"},
        {.name = "--reference-player",
         .target = &lineup_.reference_players,
         .help = "Compare with this player, not a whole kind; may be repeated",
         .value_name = "NAME"},
        {.name = "--reference-takes",
         .target = &lineup_.reference_takes,
         .help = "Take the reference only from these, and the suspect only from TAKES; may be repeated",
         .value_name = "PATH"},
        {.name = "--window",
         .target = &settings_.window,
         .help = "Judge windows this long, not whole tracks; in turns if the game is turn-based",
         .value_name = "SECONDS",
         .range = {{0.001, 1e6}}},
        {.name = "--ignore",
         .target = &settings_.ignore,
         .help = "Leave this attribute out; may be repeated",
         .value_name = "ATTRIBUTE"},
        {.name = "--max-auc",
         .target = &max_auc_,
         .help = "Exit with 1 if the interval's upper end is above this, one suspect is surely above it, there is too "
                 "little data, or a clone learned from the reference",
         .value_name = "X",
         .range = {{0.5, 1}}},
        {.name = "--out",
         .target = &out_,
         .help = "Write the report, detect.html, into this folder",
         .value_name = "DIR"},
        {.name = "--tells",
         .target = &most_tells_,
         .help = "List at most this many tells",
         .value_name = "N",
         .range = {{1, 100}}},
        {.name = "--seed", .target = &seed_, .help = "Deals the folds and the resamples", .value_name = "N"},
        threads_.option("threads to work on"),
    };
  }

  Exit run(Console& console) override {
    const Corpus corpus = read_corpus(lineup_, settings_, console.warner(), console.progress("Reading takes"));
    const Detection detection = detect(corpus, seed_, threads_.count(), console.progress("Judging"));
    const std::vector<std::string> cautions = cautions_about(corpus);
    for (const std::string& caution : cautions) console.warn(caution);

    Json result = Json::object();
    result["suspect"] = present_side(corpus, CorpusSide::suspect, console);
    result["reference"] = present_side(corpus, CorpusSide::reference, console);
    present_verdict(corpus, detection, console, result);
    result["warnings"] = cautions;
    present_tells(corpus, detection, cautions, console, result);

    const bool passed = apply_gate(corpus, detection, console, result);
    console.result(result);
    return passed ? Exit::done : Exit::gate_failed;
  }

 private:
  static Json present_side(const Corpus& corpus, CorpusSide side, Console& console) {
    std::vector<std::string> names;
    for (const Player& player : corpus.players(side)) names.push_back(player.name);
    console.say("{:<11}{}: {} from {}", side == CorpusSide::suspect ? "Suspect" : "Reference",
                names.empty() ? "nobody" : listed(names, "and", 4),
                counted(corpus.passages_of(side), corpus.window ? "window" : "track"),
                counted(corpus.matches_of(side), "match", "matches"));
    return {{"players", names},
            {"passages", corpus.passages_of(side)},
            {"matches", corpus.matches_of(side)},
            {"units", corpus.units_of(side)}};
  }

  static void present_verdict(const Corpus& corpus, const Detection& detection, Console& console, Json& result) {
    const std::string_view unit = corpus.by_player ? "player" : "match";
    result["unit"] = unit;
    result["window"] = corpus.window ? Json(*corpus.window) : Json();
    result["ignored"] = corpus.left_out;
    result["verdict"] = name_of(verdict_of(detection));
    result["auc"] = result["low"] = result["high"] = nullptr;
    result["suspects"] = Json::array();
    if (!detection.estimate) {
      result["shortage"] = detection.shortage;
      console.say("Too little data for a verdict: {}.", detection.shortage);
      return;
    }
    const auto [auc, low, high] = *detection.estimate;
    result["auc"] = auc;
    result["low"] = low;
    result["high"] = high;
    console.say("{:<11}{:.3f} (95% interval {:.3f} to {:.3f}, by {}); 0.5 is chance, 1 is always caught", "AUC", auc,
                low, high, unit);
    const std::vector<Player> suspects = corpus.players(CorpusSide::suspect);
    for (const Player& suspect : suspects) {
      const double own = auc_of(corpus, detection, suspect);
      result["suspects"].push_back({{"player", suspect.name}, {"kind", name_of(suspect.kind)}, {"auc", own}});
      if (suspects.size() > 1 && suspects.size() <= most_listed_suspects)
        console.say("{:<11}{:.3f} for {}", "", own, suspect.name);
    }
    console.say("{}", sentence_of(verdict_of(detection)));
  }

  void present_tells(const Corpus& corpus, const Detection& detection, std::span<const std::string> cautions,
                     Console& console, Json& result) const {
    const Tells tells = find_tells(corpus, {most_tells_, threads_.count()});
    say_tells(corpus, tells, console);
    result["tells"] = tells_json(corpus, tells);
    if (!out_) return;
    const fs::path report = *out_ / "detect.html";
    write_file(report, render(detection_report(corpus, detection, cautions, tells, watch_command(corpus))));
    console.say("\nOpen {} for the plots.", report.string());
    result["report"] = report.string();
  }

  /// Whether the gate passes, and why.
  std::pair<bool, std::string> gate(const Corpus& corpus, const Detection& detection, double most) const {
    if (detection.flattered) return {false, "a clone is compared with takes that it learned from"};
    if (!detection.estimate) return {false, "there is too little data"};
    const double high = detection.estimate->high;
    if (high > most) return {false, fmt::format("the interval's upper end, {:.3f}, is above {:g}", high, most)};
    // A good suspect with much play can hide a bad one.
    const std::vector<Player> suspects = corpus.players(CorpusSide::suspect);
    for (const Player& suspect : suspects) {
      const auto own = suspects.size() > 1 ? estimate_of(corpus, detection, suspect, seed_) : detection.estimate;
      if (own && own->low > most)
        return {false, fmt::format("for {} alone, even the interval's lower end, {:.3f}, is above {:g}", suspect.name,
                                   own->low, most)};
    }
    return {true, fmt::format("the interval's upper end, {:.3f}, is not above {:g}", high, most)};
  }

  bool apply_gate(const Corpus& corpus, const Detection& detection, Console& console, Json& result) const {
    if (!max_auc_) return true;
    const auto [passed, reason] = gate(corpus, detection, *max_auc_);
    result["max_auc"] = *max_auc_;
    result["passed"] = passed;
    console.say("The gate {}: {}.", passed ? "passes" : "fails", reason);
    return passed;
  }

  DetectorLineup lineup_;
  CorpusSettings settings_;
  std::optional<double> max_auc_;
  std::optional<fs::path> out_;
  std::uint64_t most_tells_ = TellSettings().most;
  std::uint64_t seed_ = 1;
  ThreadsFlag threads_;
};

const bool detect_added = add_command<Detect>(
    {.name = "detect",
     .topic = Topic::compare,
     .summary = "Measure how easily a bot is told from people, and what gives it away",
     .example = "understudy detect takes\n"
                "understudy detect takes --player ana-clone --reference-player ana --window 30 --max-auc 0.75"});

}  // namespace
}  // namespace understudy
