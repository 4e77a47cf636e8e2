#pragma once

#include "capture/logs/log_contents.hpp"
#include "capture/logs/row_sorter.hpp"
#include "capture/logs/take_folder.hpp"

namespace understudy {

/// Drafts a take for each match of `rows` and counts what they hold. Throws Error if a track repeats a frame.
ImportSummary draft_takes(SortedRows rows, LogContents& contents, const ImportSettings& settings,
                          const TakeFolder& folder, const Warn& warn, const Progress& progress);

}  // namespace understudy
