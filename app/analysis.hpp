#pragma once

#include <optional>
#include <span>

#include "app/console.hpp"
#include "base/files.hpp"
#include "believability/style/analysis.hpp"
#include "believability/style/style_report.hpp"

namespace understudy {

struct AnalysisSettings {
  Measure measure = Measure::cosine;
  Unit by = Unit::player;
  std::optional<std::size_t> clusters;  ///< None: chosen from the data.
  std::uint64_t seed = 1;               ///< Of the resampling.
  Preface preface;
  std::vector<Section> appended;  ///< The caller's own, for the end of report.html.
};

/// Compares the styles in `takes`, which are files or folders, and writes report.html, similarity.csv and analysis.json
/// into `folder`. It shows only progress and warnings; sentences(findings_of(...)) words the result.
StyleAnalysis write_analysis(std::span<const fs::path> takes, const AnalysisSettings& settings, const fs::path& folder,
                             Console& console);

/// What analysis.json holds.
Json analysis_json(const StyleAnalysis& analysis);

}  // namespace understudy
