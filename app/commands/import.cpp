#include "capture/logs/import.hpp"

#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy {
namespace {

class Import : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {"LOG", &logs_, "CSV or JSON Lines files, plain or gzip, or folders of them", "", true},
        {"--out", &out_, "The folder for the takes, one for each match", "DIR", true},
        {.name = "--fps",
         .target = &settings_.fps,
         .help = "The game's frames a second",
         .value_name = "N",
         .range = {{0.001, 10'000}}},
        {.name = "--turn-based", .target = &turn_based_, .help = "Each row is a turn", .excludes = {"--fps"}},
        {"--column", &columns_, "What the logs call player, kind, match, frame, action, reward or starts",
         "action=NAME"},
        {"--category", &settings_.categories, "An attribute whose values are names, even those like 7 or NA", "NAME"},
        {.name = "--decimal",
         .target = &decimal_,
         .help = "The decimal mark, where 1,234 or 1.234 leaves it in doubt",
         .value_name = "MARK",
         .choices = {"point", "comma"}},
        {"--player", &settings_.player, "The player of logs without a player column", "NAME"},
        {"--kind", &kinds_, "Without a kind column: human, scripted, clone or bot, for one player or all others",
         "[NAME=]KIND"},
        {"--position", &position_, "The two attributes that say where the player is, for movement fingerprints", "X,Y"},
        {"--facing", &facing_, "The attribute that says where they face, as an angle from X toward Y", "NAME"},
        {.name = "--facing-unit",
         .target = &facing_unit_,
         .help = "Degrees by default; radians are stored as degrees",
         .value_name = "UNIT",
         .choices = {"degrees", "radians"}},
    };
  }

  Exit run(Console& console) override {
    complete_settings();
    complete_pose();
    const ImportSummary summary = import_logs(logs_, out_, settings_, console.warner(), console.progress("Importing"));
    describe(summary, console);
    console.result(as_json(summary));
    return Exit::done;
  }

 private:
  void complete_settings() {
    if (turn_based_) settings_.fps = 0;
    if (decimal_) settings_.decimal = *decimal_ == "point" ? DecimalMark::point : DecimalMark::comma;
    if (settings_.player == "") throw Error("--player needs a name");
    for (const std::string& column : columns_) {
      const std::size_t equals = column.find('=');
      if (equals == std::string::npos || equals + 1 == column.size()) {
        throw Error("--column {}: write the standard name, = and the log's heading, such as action=input", column);
      }
      if (!settings_.columns.emplace(lower_case(column.substr(0, equals)), column.substr(equals + 1)).second) {
        throw Error("--column {}: that column was already given a heading", column);
      }
    }
    for (const std::string& given : kinds_) {
      const std::size_t equals = given.rfind('=');
      const bool for_all = equals == std::string::npos;
      const auto kind = parse_kind(for_all ? given : given.substr(equals + 1));
      if (!kind) throw Error("--kind {}: a kind is human, scripted, clone or bot", given);
      if (for_all && !settings_.kind) settings_.kind = kind;
      if (kind != (for_all ? settings_.kind : settings_.kinds.emplace(given.substr(0, equals), *kind).first->second)) {
        throw Error("--kind {}: an earlier --kind says otherwise", given);
      }
    }
  }

  void complete_pose() {
    if (facing_unit_ && !facing_) throw Error("--facing-unit needs --facing NAME");
    if (facing_ && !position_) throw Error("--facing needs --position X,Y, as it is set against the way they move");
    if (facing_ == "") throw Error("--facing needs a name");
    if (!position_) return;
    const std::size_t comma = position_->find(',');
    const std::size_t second = position_->find_first_not_of(", ", comma);
    if (comma == 0 || second == std::string::npos || position_->rfind(',') != comma) {
      throw Error("--position {}: name two attributes with a comma between, such as x,y; in 3D, the two of the ground",
                  *position_);
    }
    settings_.pose = {position_->substr(0, comma), position_->substr(second), facing_.value_or("")};
    if (facing_unit_) settings_.facing_unit = *facing_unit_ == "radians" ? AngleUnit::radians : AngleUnit::degrees;
  }

  static std::vector<std::string> attributes_of(const Schema& schema, Attribute::Type type) {
    std::vector<std::string> names;
    for (const Attribute& attribute : schema.attributes) {
      if (attribute.type == type) names.push_back(attribute.name);
    }
    return names;
  }

  void describe(const ImportSummary& summary, Console& console) const {
    const Schema& schema = summary.schema;
    console.say("Imported {} into {}: {}, {}, {}.", counted(summary.matches, "match", "matches"), out_.string(),
                counted(summary.tracks, "track"),
                schema.turn_based() ? counted(summary.frames, "turn")
                                    : fmt::format("{} at {} a second", counted(summary.frames, "frame"), schema.fps),
                counted(summary.samples, "sample"));
    const auto list = [&](std::string_view label, const std::vector<std::string>& names, std::size_t most) {
      if (!names.empty()) console.say("  {:<11} {}", label, listed(names, "and", most));
    };
    std::vector<std::string> players;
    players.reserve(summary.players.size());
    for (const auto& [kind, count] : summary.players) players.push_back(fmt::format("{} {}", count, name_of(kind)));
    std::vector<std::string> controls;
    controls.reserve(schema.controls.size());
    for (const Control& control : schema.controls) controls.push_back(control.name);
    list("Players", players, players.size());
    list("Actions", schema.actions, 8);
    list("Numbers", attributes_of(schema, Attribute::Type::number), 32);
    list("Categories", attributes_of(schema, Attribute::Type::category), 32);
    list("Controls", controls, 32);
    if (position_) list("Position", {schema.pose.x, schema.pose.y}, 2);
    if (facing_) list("Facing", {schema.pose.facing}, 1);
    for (const std::string& note : summary.notes) console.say("{}.", note);
    if (summary.already_there > 0) {
      console.say("The folder already held {} of these takes, so nothing is doubled.", summary.already_there);
    }
  }

  static Json as_json(const ImportSummary& summary) {
    Json players = Json::object();
    for (const auto& [kind, count] : summary.players) players[std::string(name_of(kind))] = count;
    return {{"matches", summary.matches},
            {"samples", summary.samples},
            {"tracks", summary.tracks},
            {"frames", summary.frames},
            {"already_there", summary.already_there},
            {"players", players},
            {"actions", summary.schema.actions},
            {"numbers", attributes_of(summary.schema, Attribute::Type::number)},
            {"categories", attributes_of(summary.schema, Attribute::Type::category)},
            {"notes", summary.notes}};
  }

  std::vector<fs::path> logs_;
  fs::path out_;
  bool turn_based_ = false;
  std::vector<std::string> columns_;
  std::vector<std::string> kinds_;
  std::optional<std::string> decimal_;
  std::optional<std::string> position_;
  std::optional<std::string> facing_;
  std::optional<std::string> facing_unit_;
  ImportSettings settings_;
};

const bool import_added =
    add_command<Import>({"import", Topic::takes, "Turn another game's logs into takes",
                         "understudy import runs.csv --out takes --fps 30\n"
                         "understudy import cards.jsonl.gz --out takes --turn-based --column action=move"});

}  // namespace
}  // namespace understudy
