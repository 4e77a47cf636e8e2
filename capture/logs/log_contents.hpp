#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "capture/logs/import.hpp"
#include "capture/logs/log_roster.hpp"
#include "capture/logs/value_column.hpp"

namespace understudy {

/// What the logs of one import are found to hold, apart from their rows.
struct LogContents {
  std::vector<std::string> files;
  std::vector<ValueColumn> columns;  ///< In order of appearance.
  Vocabulary actions;
  LogRoster roster;
  std::optional<bool> has_frames;  ///< Without frames, a row's number among all rows stands in for its frame.
  std::uint64_t rows = 0;
  std::vector<std::string> notes;  ///< See ImportSummary::notes.

  /// The index of the attribute's or control's column, which is added if it is new. Throws Error past a limit, or if
  /// it was declared otherwise.
  std::uint32_t column_for(const Heading& heading);
  /// Adds the action if it is new. Throws Error past a limit.
  std::uint32_t action_for(std::string_view name);
};

/// The schema of an import, and where the values of its rows go in it.
struct InferredSchema {
  struct Target {
    bool is_control = false;
    std::size_t index = 0;
    std::vector<double> word_values;
  };

  Schema schema;
  std::vector<Target> targets;    ///< One for each of LogContents::columns.
  std::vector<ActionId> actions;  ///< One for each of LogContents::actions.
};

/// All names are put in order, so that the schema depends on neither the order of columns nor that of rows.
InferredSchema infer_schema(const LogContents& contents, double fps);

}  // namespace understudy
