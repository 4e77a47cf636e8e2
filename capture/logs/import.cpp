#include "capture/logs/import.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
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
void check_names_were_met(const ImportSettings& settings, const LogContents& contents) {
  for (const auto& [player, kind] : settings.kinds) {
    if (std::ranges::count(contents.roster.names(), player) == 0) {
      throw Error("--kind {}={}: no player has that name; the logs have {}", player, name_of(kind),
                  listed(contents.roster.names()));
    }
  }
  for (const std::string& name : settings.categories) {
    const auto is_named = [&](const ValueColumn& column) {
      return lower_case(column.heading().name) == lower_case(name);
    };
    if (std::ranges::none_of(contents.columns, is_named))
      throw Error("--category {}: no attribute has that name", name);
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
    if (column.heading().type) continue;
    const std::vector<std::string> categories = column.attribute().categories;
    const std::string name = in_quotes(column.heading().name);
    check_case(categories, "categories of " + name);
    if (!categories.empty() && std::ranges::all_of(categories, resembles_number)) {
      warn(fmt::format("{} was read as a category, as {} is not a plain number; mend it, or give --category {}", name,
                       in_quotes(categories.front()), name));
    }
    if (const auto words = column.unknown_words(); !words.empty()) {
      warn(fmt::format("{} in {} was read as unknown; if it is a name, give --category {}", listed(words), name, name));
    }
  }
}

}  // namespace

ImportSummary import_logs(std::span<const fs::path> logs, const fs::path& folder, const ImportSettings& settings,
                          const Warn& warn, const Progress& progress) {
  LogContents contents{find_logs(logs, warn)};
  const TakeFolder takes(folder);
  RowSorter sorter(takes.scratch(), folder, settings.sort_bytes);
  const std::vector<ScannedLog> scanned =
      scan_logs(settings, contents, sorter, warn, part_of(progress, 0, reading_share));
  check_names_were_met(settings, contents);
  explain_defaults(scanned, settings, contents, warn);
  warn_of_odd_logs(scanned, contents, warn);
  warn_of_odd_names(contents, warn);

  ImportSummary summary =
      draft_takes(sorter.finish(), contents, settings, takes, warn, part_of(progress, reading_share, 1));
  takes.publish();
  for (const std::string& player : contents.roster.names()) ++summary.players[contents.roster.kind_of(player)];
  summary.notes = std::move(contents.notes);
  return summary;
}

}  // namespace understudy
