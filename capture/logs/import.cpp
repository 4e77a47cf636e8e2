#include "capture/logs/import.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/logs/group_ranges.hpp"
#include "capture/logs/log_files.hpp"
#include "capture/logs/log_scanner.hpp"
#include "capture/logs/progress_part.hpp"
#include "capture/logs/take_builder.hpp"

namespace understudy {
namespace {

constexpr double reading_share = 0.7;  ///< Of the time that an import takes.

std::uint64_t size_of(const fs::path& file) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(file, error);
  return error ? 0 : size;
}

std::vector<ScannedLog> scan_logs(const ImportSettings& settings, LogContents& contents, RowSorter& sorter,
                                  const Warn& warn, const Progress& progress) {
  std::uint64_t total = 1;
  for (const std::string& file : contents.files) total += size_of(file);
  std::uint64_t done = 0;
  const auto on_bytes = [&](std::uint64_t bytes) {
    progress(std::min(1.0, static_cast<double>(done + bytes) / static_cast<double>(total)));
  };
  std::vector<ScannedLog> logs;
  std::map<std::string, std::string> file_of_match;
  std::map<std::uint64_t, std::string> file_of_digest;
  for (const std::string& file : contents.files) {
    const ScannedLog& log = logs.emplace_back(
        scan_log(static_cast<std::uint32_t>(logs.size()), settings, contents, sorter, warn, on_bytes));
    on_bytes(size_of(file));
    done += size_of(file);
    if (const auto [other, is_new] = file_of_digest.emplace(log.digest, file); !is_new && log.digest != 0) {
      warn(fmt::format("{}: it has the same rows as {}; if it is a copy, that play now counts twice", file,
                       other->second));
    }
    if (log.rows == 0 || log.standard_columns.contains(Purpose::match)) continue;
    if (const auto [other, is_new] = file_of_match.emplace(name_of_log(file).stem, file); !is_new) {
      throw Error("{}: it has no match column, and its name is that of {}; rename one", file, other->second);
    }
  }
  if (contents.rows == 0) throw Error("{}: there are no rows below the header", listed(contents.files));
  return logs;
}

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

/// Fills in the type of each attribute that has values.
void note_attributes(const LogContents& contents, ImportSummary& summary) {
  summary.settings.types.clear();
  summary.settings.categories.clear();
  for (const Attribute& attribute : summary.schema.attributes) {
    const ValueColumn& column = *contents.find(Purpose::attribute, attribute.name);
    const Heading& heading = column.heading();
    if (column.has_numbers()) summary.ranges[attribute.name] = column.range();
    if (attribute.is_blank() && !heading.type) continue;
    summary.settings.types[attribute.name] = attribute.type == Attribute::Type::number ? ColumnType::number
                                             : heading.type && heading.verbatim        ? ColumnType::verbatim
                                                                                       : ColumnType::category;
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

void warn_of_odd_names(const LogContents& contents, const Warn& warn) {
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
      warn(fmt::format("{} was read as a category, as {} is not a plain number; mend it, or give --category {}", name,
                       in_quotes(categories.front()), name));
    }
    if (const auto words = column.unknown_words(); !words.empty()) {
      warn(fmt::format("{} in {} was read as unknown; if it is a name, give --category {}", listed(words), name, name));
    }
  }
}

ImportSummary read_logs(std::span<const fs::path> logs, const fs::path& folder, ImportSettings settings, bool is_survey,
                        const Warn& warn, const Progress& progress) {
  validate(settings);
  LogContents contents{find_logs(logs, warn), ColumnRules(settings), is_survey};
  const TakeFolder takes(folder);
  RowSorter sorter(takes.scratch(), folder, settings.sort_bytes);
  const std::vector<ScannedLog> scanned =
      scan_logs(settings, contents, sorter, warn, part_of(progress, 0, reading_share));
  check_names_were_met(scanned, settings, contents, warn);
  explain_actions(scanned, settings, contents, warn);
  explain_defaults(scanned, settings, contents, warn);
  warn_of_odd_logs(scanned, contents, warn);
  warn_of_odd_names(contents, warn);
  warn_of_odd_columns(settings, contents, warn);
  add_absent_attributes(contents, warn);
  infer_group_ranges(settings, contents, warn);

  ImportSummary summary = draft_takes(sorter, contents, settings, takes, warn, part_of(progress, reading_share, 1));
  if (!is_survey) takes.publish();
  for (const std::string& player : contents.roster.names()) ++summary.players[contents.roster.kind_of(player)];
  summary.settings = std::move(settings);
  note_attributes(contents, summary);
  summary.notes = std::move(contents.notes);
  return summary;
}

}  // namespace

ImportSummary import_logs(std::span<const fs::path> logs, const fs::path& folder, const ImportSettings& settings,
                          const Warn& warn, const Progress& progress) {
  return read_logs(logs, folder, settings, false, warn, progress);
}

ImportSummary survey_logs(std::span<const fs::path> logs, const ImportSettings& settings, const Warn& warn,
                          const Progress& progress) {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error);
  if (error) throw Error("there is no temporary folder to sort rows in ({}); set TMPDIR to one", error.message());
  return read_logs(logs, folder, settings, true, warn, progress);
}

}  // namespace understudy
