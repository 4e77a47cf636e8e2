#pragma once

#include <span>
#include <vector>

#include "believability/style/analysis.hpp"
#include "report/page.hpp"

namespace understudy {

/// The most profiles that a report's figures and tables show.
inline constexpr std::size_t most_shown = 250;

/// The same in every report.
Symbol symbol_of(Kind kind);
/// That of its kind; hollow if it has little play.
Symbol symbol_of(const Profile& profile);

/// The profiles to show, in the order of the linkage's leaves. Past most_shown they are those with most play of each
/// kind in each cluster.
std::vector<std::size_t> shown_profiles(const StyleAnalysis& analysis);

Figure heat_map_figure(const StyleAnalysis& analysis, std::span<const std::size_t> shown);
Figure dendrogram_figure(const StyleAnalysis& analysis, std::span<const std::size_t> shown);
/// Throws Error if neato cannot be run.
Figure map_figure(const StyleAnalysis& analysis, std::span<const std::size_t> shown);

}  // namespace understudy
