#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "capture/take_file.hpp"
#include "replay/clone_file.hpp"
#include "replay/editing/account.hpp"
#include "replay/editing/moments.hpp"
#include "replay/editing/names.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_candidates_shown = 8;

/// Prints `head` and the items, broken into lines that start under the first item.
void say_wrapped(Console& console, std::string head, const std::vector<std::string>& items) {
  constexpr std::size_t width = 100;
  std::string line;
  for (const std::string& item : items) {
    if (!line.empty() && head.size() + line.size() + item.size() >= width)
      console.say("{}{}", std::exchange(head, std::string(head.size(), ' ')), std::exchange(line, ""));
    line += (line.empty() ? "" : " ") + item;
  }
  console.say("{}{}", head, line);
}

Json describe_situation(Situation situation, const Schema& schema, Console& console) {
  Json result = Json::object();
  std::vector<std::string> items;
  for (std::size_t i = 0; i < situation.size(); ++i) {
    const Feature feature{.attribute = static_cast<std::uint16_t>(i)};
    const std::string text = value_text(situation[i], feature, schema);
    items.push_back(schema.attributes[i].name + "=" + text);
    const bool is_name = is_category(feature, schema) && !is_unknown(situation[i]);
    result[schema.attributes[i].name] = is_name ? Json(text) : Json(situation[i]);
  }
  say_wrapped(console, "  ", items);
  return result;
}

Json describe_levels(const Explanation& told, const CloneFile& clone, Console& console) {
  const std::vector<Level>& levels = clone.chain.action.levels;
  const Schema& schema = clone.graph.schema();
  Json result = Json::array();
  console.say("\n  level   cases  share  matches on");
  for (std::size_t i = 0; i < told.levels.size(); ++i) {
    std::vector<std::string> names;
    std::vector<std::string> shown;
    const std::vector<Tolerance> none;
    const std::vector<Tolerance>& looser = i + 1 < levels.size() ? levels[i + 1].tolerances : none;
    const std::vector<Tolerance>& own = i < levels.size() ? levels[i].tolerances : none;
    const bool builds_on = clone.chain.action.derived && !looser.empty();
    for (const Tolerance& tolerance : own) {
      names.push_back(name_of(tolerance.feature, schema));
      const auto before = builds_on ? std::ranges::find(looser, tolerance.feature, &Tolerance::feature) : looser.end();
      if (before == looser.end()) {
        shown.push_back(names.back());
      } else if (*before != tolerance) {
        shown.push_back((tolerance.edges.empty() ? "a closer match of " : "finer bins of ") + names.back());
      }
    }
    if (builds_on && shown.empty()) {
      shown.push_back(fmt::format("the same as level {}", i + 2));
    } else if (builds_on) {
      shown.insert(shown.begin(), fmt::format("level {} and", i + 2));
    }
    if (own.empty()) shown.emplace_back("nothing: every case matches");
    const LevelMatch& match = told.levels[i];
    say_wrapped(
        console,
        fmt::format("{} {:>5} {:>7} {:>5.0f}%  ", i == told.matched ? '>' : ' ', i + 1, match.cases, 100 * match.share),
        shown);
    result.push_back({{"level", i + 1}, {"cases", match.cases}, {"share", match.share}, {"features", names}});
  }
  if (!schema.turn_based())
    console.say("  The counts leave out the action under way, unless a trainer ever started it twice in a row.");
  return result;
}

Json describe_candidates(const Explanation& told, ActionId chosen, const Schema& schema, Console& console) {
  Json result = Json::array();
  console.say("\n  {:<18} probability  by cases  by ranker  weight", "action");
  std::size_t hidden = 0;
  double hidden_probability = 0;
  for (const Candidate& one : told.candidates) {
    if (result.size() < most_candidates_shown || one.action == chosen) {
      console.say("{} {:<18} {:>11.3f} {:>9.3f} {:>10} {:>7.2f}", one.action == chosen ? '>' : ' ',
                  schema.actions[one.action], one.probability, one.by_cases,
                  one.by_ranker ? fmt::format("{:.3f}", *one.by_ranker) : "-", one.weight);
    } else {
      ++hidden;
      hidden_probability += one.probability;
    }
    result.push_back({{"action", schema.actions[one.action]},
                      {"probability", one.probability},
                      {"by_cases", one.by_cases},
                      {"by_ranker", one.by_ranker ? Json(*one.by_ranker) : Json()},
                      {"weight", one.weight}});
  }
  if (hidden > 0) console.say("  {:<18} {:>11.3f}", counted(hidden, "other"), hidden_probability);
  return result;
}

Json describe_origin(const Case& chosen, const ActingGraph& graph, std::string_view verb, Console& console) {
  const Source& source = graph.sources()[chosen.source];
  const Track& track = source.track;
  const std::string& action = graph.schema().actions[chosen.action];
  console.say("{} {}, as {} {} in take {} at frame {}{}.", verb, action, track.player.name,
              is_made_up(track.player) ? "has it" : "did", source.match, track.numbers[chosen.first],
              graph.schema().turn_based() ? "" : " for " + counted(chosen.hold, "frame"));
  return {{"action", action},      {"player", track.player.name},
          {"match", source.match}, {"frame", track.numbers[chosen.first]},
          {"hold", chosen.hold},   {"weight", chosen.weight}};
}

class GraphExplainCommand : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "GRAPH", .target = &graph_, .help = "The clone's .graph file", .required = true},
        {.name = "TAKE", .target = &take_, .help = "A take of its own play, or of anybody's"},
        {.name = "--frame", .target = &frame_, .help = "The frame of the take", .value_name = "N"},
        {.name = "--player",
         .target = &player_,
         .help = "Whose track of the take (default: this clone's, or else the first clone's or the first)",
         .value_name = "NAME"},
        {.name = "--when",
         .target = &when_,
         .help = "A fact of the situation, as in distance=90; may be repeated. The rest comes from the take or, "
                 "without one, from a recorded moment that fits",
         .value_name = "CONDITION"},
        {.name = "--seed",
         .target = &seed_,
         .help = "Draws the action, and the recorded moment if there is no take",
         .value_name = "N"},
    };
  }

  Exit run(Console& console) override {
    if (take_ && !frame_) throw Error("say which frame of the take, with --frame N");
    if (!take_ && (frame_ || player_)) throw Error("--frame and --player need a take after the graph");
    if (!take_ && when_.empty()) throw Error("give a take and --frame N, or a situation with --when NAME=VALUE");
    const CloneFile clone = load_clone(graph_);
    const CaseIndex index(clone.graph, clone.chain);
    const std::vector<Condition> conditions = parse_conditions(when_, index.schema(), "--when");
    const Subject subject =
        take_ ? in_take(index, conditions, console) : imagined(clone.graph, index, conditions, console);
    const Account& account = subject.account;
    const Explanation& told = account.explanation;
    const Case& chosen = clone.graph.cases()[account.chosen];

    Json result{{"match", subject.match}, {"frame", subject.frame}, {"own_play", subject.is_own}};
    result["situation"] = describe_situation(account.situation, subject.schema, console);
    result["start_probability"] = told.start_probability;
    result["level"] = told.matched + 1;
    result["levels"] = describe_levels(told, clone, console);
    result["candidates"] = describe_candidates(told, chosen.action, index.schema(), console);
    console.say("\nLevel {} is the strictest that matches.{}", told.matched + 1,
                index.schema().turn_based()
                    ? ""
                    : fmt::format(" The chance of starting anything in this frame is {:.3f}.", told.start_probability));
    result["chosen"] = describe_origin(chosen, clone.graph, subject.is_own ? "It chose" : "This draw gives", console);
    console.result(result);
    return Exit::done;
  }

 private:
  struct Subject {
    Account account;
    Schema schema;  ///< The graph's, with any categories that only the take has.
    std::string match;
    std::int64_t frame = 0;
    bool is_own = false;
  };

  std::size_t seat_in(const Take& take) const {
    std::vector<std::string> names;
    std::optional<std::size_t> first_clone;
    for (const Track& track : take.tracks) {
      if (track.player.name == player_.value_or(graph_.stem().string() + "-clone")) return names.size();
      if (track.player.kind == Kind::clone && !first_clone) first_clone = names.size();
      names.push_back(track.player.name);
    }
    if (player_) throw Error("there is no player \"{}\"; it has {}", *player_, listed(names));
    return first_clone.value_or(0);
  }

  std::size_t index_of_frame(const Track& track) const {
    if (track.size() == 0) throw Error("{} has no frames", track.player.name);
    const auto found = std::ranges::lower_bound(track.numbers, *frame_);
    if (found != track.numbers.end() && *found == *frame_) return found - track.numbers.begin();
    const bool is_within = found != track.numbers.begin() && found != track.numbers.end();
    throw Error("{} has no frame {}; {}", track.player.name, *frame_,
                is_within ? fmt::format("the next is {}", *found)
                          : fmt::format("they run from {} to {}", track.numbers.front(), track.numbers.back()));
  }

  void warn_of_other_graph(const Take& take, const Track& track, Console& console) const {
    const std::string doubt =
        take.setup ? fmt::format(
                         "{} is not the graph that played {}: its controls differ from the take's. It may have been "
                         "learned again, edited or reinforced since",
                         graph_.string(), track.player.name)
                   : fmt::format("{} has no seed with which to play {} again", take_->string(), track.player.name);
    console.warn(doubt + ". This is a new draw, not the decision in the take.");
  }

  Subject in_take(const CaseIndex& index, std::span<const Condition> changes, Console& console) const {
    if (std::ranges::any_of(changes, [](const Condition& one) { return one.feature.type != Feature::Type::attribute; }))
      throw Error("--when cannot change the history of a take");
    const Take take = load_take(*take_);
    try {
      const std::size_t seat = seat_in(take);
      const Schema schema = merged(index.schema(), take.tracks.at(seat).schema, graph_.string());
      const Track track = conformed(take.tracks[seat], schema);
      const std::size_t frame = index_of_frame(track);
      std::optional<Account> own;
      // MatchRunner gives each seat this seed.
      if (take.setup && track.player.kind == Kind::clone)
        own = own_account_at(index, track, frame, child_seed(take.setup->seed, seat));
      if (track.player.kind == Kind::clone && !own) warn_of_other_graph(take, track, console);
      if (!changes.empty()) own.reset();
      Subject subject{own ? *own : account_at(index, track, frame, seed_, changes), schema, take.match, 0,
                      own.has_value()};
      subject.frame = track.numbers[subject.account.frame];
      if (own) {
        console.say("{} at frame {}, where it started what it does at frame {}:", track.player.name, subject.frame,
                    *frame_);
      } else {
        console.say("{} in the place of {}, who does {} at frame {}{}:", graph_.string(), track.player.name,
                    schema.actions[track.actions[frame]], *frame_, changes.empty() ? "" : ", with your changes");
      }
      return subject;
    } catch (const Error& error) {
      throw Error("{}: {}", take_->string(), error.what());
    }
  }

  Subject imagined(const ActingGraph& graph, const CaseIndex& index, std::span<const Condition> conditions,
                   Console& console) const {
    const Moments moments = find_moments(graph, conditions, 1);
    const Case& anchor = graph.cases()[moments.cases[Random(seed_).below(moments.cases.size())]];
    const Source& source = graph.sources()[anchor.source];
    const std::int64_t frame = source.track.numbers[anchor.first];
    console.say("Take {} at frame {}, {}:", source.match, frame,
                moments.exact ? fmt::format("one of {} that fit", counted(moments.cases.size(), "recorded moment"))
                              : "changed to fit, as no recorded moment does");
    return {account_at(index, source.track, anchor.first, child_seed(seed_, 0), conditions), graph.schema(),
            source.match, frame};
  }

  fs::path graph_;
  std::optional<fs::path> take_;
  std::optional<std::int64_t> frame_;
  std::optional<std::string> player_;
  std::vector<std::string> when_;
  std::uint64_t seed_ = 1;
};

const bool graph_explain_added = add_command<GraphExplainCommand>({
    .name = "graph explain",
    .topic = Topic::clone,
    .summary = "Show why a clone does what it does at one moment",
    .example = "understudy graph explain ana.graph trials/bout.take --frame 1200\n"
               "understudy graph explain ana.graph --when opponent_move=hook --when 'distance<100'",
});

}  // namespace
}  // namespace understudy
