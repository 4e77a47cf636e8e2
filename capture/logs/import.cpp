#include "capture/logs/import.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/logs/group_ranges.hpp"
#include "capture/logs/log_files.hpp"
#include "capture/logs/log_review.hpp"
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
  if (contents.rows == 0 && contents.events > 0) {
    throw Error("{}: no row names a player in {}; give --column player=NAME, or leave out --skip-events",
                listed(contents.files), in_quotes(contents.rules.expected(Purpose::player)));
  }
  if (contents.events > 0)
    contents.notes.push_back(fmt::format("Left out {} without a player", counted(contents.events, "row")));
  if (contents.rows == 0) throw Error("{}: there are no rows below the header", listed(contents.files));
  return logs;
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

ImportSummary read_logs(std::span<const fs::path> logs, const fs::path& folder, ImportSettings settings, bool is_survey,
                        const Warn& warn, const Progress& progress) {
  validate(settings);
  LogContents contents{find_logs(logs, warn), ColumnRules(settings), is_survey};
  const TakeFolder takes(folder);
  RowSorter sorter(takes.scratch(), folder, settings.sort_bytes);
  const std::vector<ScannedLog> scanned =
      scan_logs(settings, contents, sorter, warn, part_of(progress, 0, reading_share));
  review_logs(scanned, settings, contents, warn);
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
  for (ImportSettings tried = settings;;) {
    try {
      return read_logs(logs, folder, tried, true, warn, progress);
    } catch (const FreeText& text) {
      if (std::ranges::count(tried.ignored, text.column) > 0) throw;
      tried.ignored.push_back(text.column);
      warn(
          fmt::format("{0} has more than {1} different values, so it is listed under `ignore`; if they are timestamps, "
                      "give --time {0}",
                      in_quotes(text.column), limits::categories));
    }
  }
}

}  // namespace understudy
