#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "capture/action_bins.hpp"
#include "capture/player.hpp"
#include "capture/schema.hpp"

namespace understudy {

namespace limits {
inline constexpr std::size_t log_row_bytes = 1 << 20;
inline constexpr std::size_t log_key_bytes = 8 << 20;  ///< Of all dotted names in one row.
inline constexpr std::size_t log_title_lines = 100;    ///< Above the header, not counting blank ones.
inline constexpr std::size_t log_players = 250'000;    ///< In one import.
inline constexpr double log_lowest_fps = 0.001;
inline constexpr double log_highest_fps = 10'000;
inline constexpr double log_gap_seconds = 3600;  ///< The most that may be filled in after one row.
}  // namespace limits

enum class DecimalMark : std::uint8_t { point, comma };
enum class AngleUnit : std::uint8_t { degrees, radians };
enum class TimeUnit : std::uint8_t { s, ms, us, ns };
enum class ColumnType : std::uint8_t {
  number,
  category,  ///< Even 7 is a name.
  verbatim,  ///< A category in which even NA is one.
};

/// What flags and files call the values of these, in order.
inline constexpr std::array<std::string_view, 2> decimal_mark_names = {"point", "comma"};
inline constexpr std::array<std::string_view, 2> angle_unit_names = {"degrees", "radians"};
inline constexpr std::array<std::string_view, 4> time_unit_names = {"s", "ms", "us", "ns"};

std::string_view name_of(ControlGroup::Shape shape);

/// A button, an axis or a stick, and where a log has it.
struct GroupColumns {
  ControlGroup bins;                 ///< Only its name, shape, dead zone, directions and strengths count.
  std::vector<std::string> columns;  ///< Two of a stick, otherwise one.
  std::optional<double> rest;        ///< None: inferred from the values.
  std::optional<double> reach;       ///< Likewise.

  /// NAME, or of a stick NAME_x and NAME_y.
  std::string control_name(std::size_t axis) const;
  /// `bins`, with the rest and reach that are known.
  ControlGroup binning() const;
  /// The message that a log lacks one of its columns.
  std::string lack_of(std::size_t axis) const;
};

struct ImportSettings {
  double fps = 60;                             ///< 0 for a turn-based game.
  std::map<std::string, std::string> columns;  ///< What the logs call a standard column: "action" -> "input".
  std::vector<std::string> categories;         ///< Attributes that must be there, and are read verbatim.
  std::optional<DecimalMark> decimal;          ///< None: each CSV file must make it plain.
  std::optional<std::string> player;           ///< For logs without a player column.
  std::map<std::string, Kind> kinds;           ///< By player, for logs without a kind column.
  std::optional<Kind> kind;                    ///< Of their other players. None: human, with a warning.
  std::size_t sort_bytes = 16 << 20;           ///< Rows held in memory before they go to disk.
  Pose pose;                                   ///< By the logs' headings.
  std::optional<AngleUnit> facing_unit;        ///< None: degrees, with a warning if they look like radians.

  std::map<std::string, ColumnType> types;  ///< The attributes of a schema file. Any other use of a column comes first.
  std::set<std::string> may_be_absent;      ///< The players whose kinds only a schema file gives.
  std::vector<std::string> ignored;         ///< Headings, with * and ?, and all that is nested in them.
  std::vector<GroupColumns> groups;
  std::optional<std::string> time;    ///< The column of timestamps, which then stand for frames.
  std::optional<TimeUnit> time_unit;  ///< Needed if they are numbers.
  bool on_change = false;             ///< A row lasts until the next.
  bool whole_rows = false;            ///< Even so, what it leaves out is unknown or at rest.
  bool skip_events = false;           ///< Rows that name no player are left out.
  std::optional<double> max_gap;      ///< In seconds. None: see longest_fill().

  bool turn_based() const { return fps == 0; }
  /// Whether a value that a row leaves out stays as it was.
  bool keeps_values() const { return on_change && !whole_rows; }
  /// In seconds: the frames between two rows are filled in if the rows are no further apart.
  double longest_fill() const { return max_gap.value_or(on_change ? 10 : time ? 1 : 0); }
};

/// The message that a log lacks a column that `ImportSettings::columns` names.
std::string lack_of_column(std::string_view standard, std::string_view heading);

/// Throws Error if settings contradict each other or are out of range.
void validate(const ImportSettings& settings);

}  // namespace understudy
