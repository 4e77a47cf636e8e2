#include "app/guards_report.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "report/interval_plot.hpp"
#include "report/line_plot.hpp"
#include "report/region_map.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_curve_points = 50;

Figure measures_figure(const wolf::EvolutionAccount& account, std::optional<double> target) {
  IntervalPlot plot{
      .axis = {0, std::max(1.0, 1.1 * target.value_or(0))}, .axis_name = account.measure_name, .line = target};
  for (const auto& [label, estimate, evolved] : account.measures) {
    const Symbol symbol = evolved ? Symbol{Shape::circle, palette::blue} : Symbol{Shape::diamond, palette::grey};
    plot.rows.push_back({.label = label,
                         .symbol = symbol,
                         .value = estimate.mean,
                         .outer = {{estimate.low(), estimate.high()}},
                         .note = fmt::format("{:.1f} ± {:.1f}", estimate.mean, estimate.high() - estimate.mean)});
    plot.axis.high = std::max(plot.axis.high, 1.1 * estimate.high());
  }
  return {{draw(plot)}, account.measures_caption};
}

std::optional<LinePlot::Aside> fresh_aside(const char* label, const std::optional<wolf::Estimate>& estimate) {
  if (!estimate) return std::nullopt;
  return LinePlot::Aside{
      label, fmt::format("{:.1f}", estimate->mean), estimate->mean, {{estimate->low(), estimate->high()}}};
}

Figure curves_figure(const wolf::EvolutionAccount& account) {
  const std::size_t epochs = account.curves.front().epochs.size();
  const std::size_t stride = (epochs - 1) / most_curve_points + 1;
  LinePlot plot{.axis_name = "Epoch", .end = static_cast<double>(epochs)};
  for (const auto& curve : account.curves) {
    LinePlot::Panel panel{.title = curve.title,
                          .axis = {0, 1},
                          .symbol = {Shape::circle, plot.panels.empty() ? palette::vermilion : palette::blue},
                          .before = fresh_aside("Random", account.fresh_start),
                          .after = fresh_aside("Winners", account.fresh_end)};
    for (std::size_t i = 0; i < epochs; ++i) {
      const wolf::Estimate& at = curve.epochs[i];
      if (i == 0 || (epochs - 1 - i) % stride == 0) {
        panel.points.push_back({static_cast<double>(i + 1), at.mean, {{at.low(), at.high()}}});
      }
      panel.axis = {std::min(panel.axis.low, 1.05 * at.low()), std::max(panel.axis.high, 1.05 * at.high())};
    }
    if (panel.after) panel.axis.high = std::max(panel.axis.high, 1.1 * panel.after->y);
    panel.decimals = panel.axis.high - panel.axis.low < 6 ? 1 : 0;
    plot.panels.push_back(std::move(panel));
  }
  plot.title = "Fitness by epoch";
  return {{draw(plot)}, account.curves_caption};
}

void check_ending(const fs::path& path, std::string_view what, std::string_view extension) {
  check_replaceable(path);
  if (lower_case(path.extension().string()) != extension) {
    throw Error("{}: {}; end its name in {}", path.string(), what, extension);
  }
}

}  // namespace

Table table_of(std::span<const wolf::TextColumn> columns) {
  Table table;
  table.rows.resize(columns.front().cells.size());
  for (const wolf::TextColumn& column : columns) {
    table.columns.push_back({column.heading, column.numeric});
    for (std::size_t i = 0; i < column.cells.size(); ++i) table.rows[i].push_back({column.cells[i]});
  }
  return table;
}

Figure figure_of(const wolf::PolicySlices& slices) {
  const auto axis = [](const wolf::PolicySlices::Axis& of) {
    return RegionMap::Axis{of.name, of.first, of.last, of.cells};
  };
  return {{draw(RegionMap{axis(slices.x), axis(slices.y), slices.columns, slices.rows, slices.classes, slices.slices})},
          slices.caption};
}

Page page_of(const wolf::EvolutionAccount& account, const wolf::PolicySlices& slices, std::optional<double> target) {
  Section opening{.blocks = {Paragraph{account.finding, Paragraph::Tone::lead}}};
  if (account.warning) opening.blocks.emplace_back(Paragraph{*account.warning, Paragraph::Tone::notice});
  opening.blocks.emplace_back(measures_figure(account, target));
  return {account.title,
          account.method,
          {opening,
           {"The policy", {Paragraph{account.training}, figure_of(slices)}},
           {"Evolution", {curves_figure(account)}},
           {"The paper's two flaws", {Bullets{account.flaws}}},
           {"The table", {Paragraph{account.table_note}, table_of(account.table)}}}};
}

void check_guards_path(const fs::path& path) { check_ending(path, "a guards file is JSON", ".json"); }
void check_page_path(const fs::path& path) { check_ending(path, "the report is a web page", ".html"); }

}  // namespace understudy
