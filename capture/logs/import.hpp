#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/callbacks.hpp"
#include "base/files.hpp"
#include "capture/player.hpp"
#include "capture/schema.hpp"

namespace understudy {

namespace limits {
inline constexpr std::size_t log_row_bytes = 1 << 20;
inline constexpr std::size_t log_title_lines = 100;  ///< Above the header, not counting blank ones.
inline constexpr std::size_t log_players = 250'000;  ///< In one import.
}  // namespace limits

enum class DecimalMark : std::uint8_t { point, comma };
enum class AngleUnit : std::uint8_t { degrees, radians };

struct ImportSettings {
  double fps = 60;                             ///< 0 for a turn-based game.
  std::map<std::string, std::string> columns;  ///< What the logs call a standard column: "action" -> "input".
  std::vector<std::string> categories;         ///< Attributes whose cells are names even if they look like numbers.
  std::optional<DecimalMark> decimal;          ///< None: each CSV file must make it plain.
  std::optional<std::string> player;           ///< For logs without a player column.
  std::map<std::string, Kind> kinds;           ///< By player, for logs without a kind column.
  std::optional<Kind> kind;                    ///< Of their other players. None: human, with a warning.
  std::size_t sort_bytes = 16 << 20;           ///< Rows held in memory before they go to disk.
  Pose pose;                                   ///< By the logs' headings.
  std::optional<AngleUnit> facing_unit;        ///< None: degrees, with a warning if they look like radians.
};

struct ImportSummary {
  Schema schema;  ///< Of every track. Its attributes, categories, actions and controls are in name order.
  std::map<Kind, std::uint64_t> players;
  std::uint64_t matches = 0;
  std::uint64_t already_there = 0;  ///< Of the matches, those whose very take the folder held.
  std::uint64_t tracks = 0;
  std::uint64_t frames = 0;
  std::uint64_t samples = 0;
  std::vector<std::string> notes;  ///< The defaults that were used and what was left out.
};

/// Writes one take for each match of `logs`, which are CSV or JSON Lines files, plain or gzip, or folders of them.
/// Throws Error, naming the file and line, and then leaves `folder` as it was.
ImportSummary import_logs(std::span<const fs::path> logs, const fs::path& folder, const ImportSettings& settings,
                          const Warn& warn, const Progress& progress = {});

}  // namespace understudy
