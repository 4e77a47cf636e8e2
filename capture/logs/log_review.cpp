#include "capture/logs/log_review.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy {
namespace {

/// States each default that a missing standard column brought into use.
void explain_defaults(std::span<const ScannedLog> logs, const ImportSettings& settings, LogContents& contents,
                      const Warn& warn) {
  const auto lacking = [&](Purpose purpose) {
    std::vector<std::string> files;
    for (std::size_t i = 0; i < logs.size(); ++i) {
      if (logs[i].rows > 0 && !logs[i].standard_columns.contains(purpose)) files.push_back(contents.files[i]);
    }
    return files.empty() ? "" : fmt::format("{}: no {} column", listed(files, "and", 3), heading_of(purpose));
  };
  if (const std::string lack = lacking(Purpose::match); !lack.empty()) {
    contents.notes.push_back(
        lack + ", so each file is one match, named after it (if another column has them, give --column match=NAME)");
  }
  if (const std::string lack = lacking(Purpose::frame); !lack.empty()) {
    contents.notes.push_back(
        lack + ", so a player's rows in a match are frames 0, 1, 2... in the order read (or give --column frame=NAME)");
  }
  if (settings.player && lacking(Purpose::player).empty()) {
    throw Error("--player is for logs without a player column, and these have one; leave it out");
  }
  const std::string lack = lacking(Purpose::kind);
  if (lack.empty() && (settings.kind || !settings.kinds.empty())) {
    throw Error("--kind is for logs without a kind column, and these have one; leave it out");
  }
  if (!lack.empty() && !settings.kind) {
    warn(
        fmt::format("{}, so every {}player there counts as human. Name bots with --kind NAME=bot; --kind human "
                    "confirms the rest",
                    lack, settings.kinds.empty() ? "" : "other "));
  }
}

/// A misspelled name in a flag would otherwise do nothing.
void check_names_were_met(std::span<const ScannedLog> logs, const ImportSettings& settings, const LogContents& contents,
                          const Warn& warn) {
  for (const auto& [standard, heading] : settings.columns) {
    const Purpose purpose = contents.rules.read(heading).purpose;
    if (std::ranges::none_of(logs, [&](const ScannedLog& log) { return log.standard_columns.contains(purpose); })) {
      throw Error("{}: {}", listed(contents.files, "and", 3), lack_of_column(standard, heading));
    }
  }
  std::vector<std::string> absent;
  for (const auto& [player, kind] : settings.kinds) {
    if (std::ranges::count(contents.roster.names(), player) > 0) continue;
    if (!settings.may_be_absent.contains(player)) {
      throw Error("--kind {}={}: no player has that name; the logs have {}", player, name_of(kind),
                  listed(contents.roster.names()));
    }
    absent.push_back(in_quotes(player));
  }
  if (!absent.empty()) warn(fmt::format("the logs lack {} of the schema file's [kinds]", listed(absent)));
  for (const std::string& name : settings.categories) {
    const auto is_named = [&](const ValueColumn& column) {
      return lower_case(column.heading().name) == lower_case(name);
    };
    if (std::ranges::none_of(contents.columns, is_named))
      throw Error("--category {}: no attribute has that name", name);
  }
}

/// Says where actions come from, or that there are none.
void explain_actions(std::span<const ScannedLog> logs, const ImportSettings& settings, LogContents& contents,
                     const Warn& warn) {
  const auto need = [&](const std::string& lack) {
    const std::string message = fmt::format("{}: {}", listed(contents.files, "and", 3), lack);
    if (!contents.is_survey) throw Error("{}", message);
    warn(message);
  };
  const auto lacks_players = [](const ScannedLog& log) {
    return log.rows > 0 && !log.standard_columns.contains(Purpose::player);
  };
  if (!settings.player && std::ranges::any_of(logs, lacks_players)) {
    need("no column names the player; give --column player=NAME, or --player NAME if the log is of one player");
  }
  if (contents.actions.size() == 0 && settings.groups.empty()) {
    need("no row has an action; give --column action=NAME, or name the controls with --stick, --axis and --button");
  } else if (contents.actions.size() > 0 && !settings.groups.empty()) {
    contents.notes.emplace_back(
        "The logs name their actions, so the controls are not binned (or give --ignore action)");
  }
}

/// A schema file's attributes are in every take, so that takes of several imports go together.
void add_absent_attributes(LogContents& contents, const Warn& warn) {
  std::vector<std::string> names;
  for (const Heading& heading : contents.rules.unmet_attributes()) {
    contents.column_for(heading);
    names.push_back(in_quotes(heading.name));
  }
  if (names.empty()) return;
  warn(fmt::format("the logs lack {} of the schema file, which will be unknown; check the spelling", listed(names)));
}

void warn_of_odd_columns(const ImportSettings& settings, LogContents& contents, const Warn& warn) {
  for (const std::string& pattern : contents.rules.unmet_patterns()) {
    warn(fmt::format("there is no column {} to ignore; check the spelling", in_quotes(pattern)));
  }
  std::vector<std::string> unlisted;
  for (const ValueColumn& column : contents.columns) {
    const Heading& heading = column.heading();
    if (column.is_control() || column.is_empty()) continue;
    if (!settings.types.empty() && !heading.type) unlisted.push_back(in_quotes(heading.name));
    if (is_within(heading.name, contents.rules.expected(Purpose::reward))) {
      warn(fmt::format("{0} is read as an attribute; if it is an outcome, give --column reward={0} or --ignore {0}",
                       in_quotes(heading.name)));
    }
  }
  if (!unlisted.empty()) {
    warn(fmt::format("the schema file does not list {}, read as {}; list or ignore each", listed(unlisted),
                     unlisted.size() == 1 ? "an attribute" : "attributes"));
  }
  if (!contents.rules.ignored().empty()) contents.notes.push_back("Ignored " + listed(contents.rules.ignored()));
  if (!contents.first_partial_row.empty()) {
    contents.notes.push_back(contents.first_partial_row +
                             ": a value that a row leaves out stays as it was (if it is unknown or let go, give "
                             "--whole-rows)");
  }
}

void warn_of_odd_logs(std::span<const ScannedLog> logs, const LogContents& contents, const Warn& warn) {
  for (std::size_t i = 0; i < logs.size(); ++i) {
    std::vector<std::string> absent;
    for (std::uint32_t column = 0; column < contents.columns.size(); ++column) {
      if (!logs[i].csv_columns.contains(column)) absent.push_back(in_quotes(contents.columns[column].heading().name));
    }
    if (logs[i].rows == 0) {
      warn(fmt::format("{}: there are no rows below the header", contents.files[i]));
    } else if (logs[i].is_csv && !absent.empty()) {
      warn(fmt::format("{}: unlike other logs it lacks {}, which will be unknown", contents.files[i], listed(absent)));
    }
  }
}

/// Read as whole rows, a log of changes gives takes in which little is known and every control flickers.
void warn_of_sparse_rows(const ImportSettings& settings, const LogContents& contents, const Warn& warn) {
  constexpr std::uint64_t fewest_rows = 20;
  if (settings.on_change || settings.turn_based() || !*contents.has_frames || contents.rows < fewest_rows) return;
  std::vector<std::string> sparse;
  std::size_t columns = 0;
  for (const ValueColumn& column : contents.columns) {
    if (column.is_empty()) continue;
    ++columns;
    if (2 * column.cells() < contents.rows) sparse.push_back(in_quotes(column.heading().name));
  }
  if (3 * sparse.size() <= columns) return;
  warn(fmt::format(
      "most rows leave out {}, which will be unknown or let go there; if rows hold only what changed, give --on-change",
      listed(sparse, "and", 4)));
}

void warn_of_odd_names(const ImportSettings& settings, const LogContents& contents, const Warn& warn) {
  const auto check_case = [&](const std::vector<std::string>& names, std::string_view what) {
    if (const auto twins = near_twins(names))
      warn(fmt::format("{} differ only in case or spaces but are two {}", *twins, what));
  };
  check_case(contents.roster.names(), "players");
  check_case(contents.actions.names(), "actions");
  for (const ValueColumn& column : contents.columns) {
    if (column.is_control() || (column.heading().type && column.heading().verbatim)) continue;
    const std::vector<std::string> categories = column.attribute().categories;
    const std::string name = in_quotes(column.heading().name);
    check_case(categories, "categories of " + name);
    if (!column.heading().type && !categories.empty() && std::ranges::all_of(categories, resembles_number)) {
      const bool may_be_time = !settings.time && categories.front().find(':') != std::string::npos;
      warn(fmt::format("{} was read as a category, as {} is not a plain number; {}, or give --category {}", name,
                       in_quotes(categories.front()),
                       may_be_time ? "give --time " + name + " if it is a timestamp" : "mend it", name));
    }
    if (const auto words = column.unknown_words(); !words.empty()) {
      warn(fmt::format("{} in {} was read as unknown; if it is a name, give --category {}", listed(words), name, name));
    }
  }
}

}  // namespace

void review_logs(std::span<const ScannedLog> scanned, const ImportSettings& settings, LogContents& contents,
                 const Warn& warn) {
  check_names_were_met(scanned, settings, contents, warn);
  explain_actions(scanned, settings, contents, warn);
  explain_defaults(scanned, settings, contents, warn);
  warn_of_odd_logs(scanned, contents, warn);
  warn_of_sparse_rows(settings, contents, warn);
  warn_of_odd_names(settings, contents, warn);
  warn_of_odd_columns(settings, contents, warn);
  add_absent_attributes(contents, warn);
}

}  // namespace understudy
