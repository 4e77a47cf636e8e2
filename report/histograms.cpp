#include "report/histograms.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace understudy {
namespace {

constexpr std::size_t charts_across = 4;
constexpr PlotPoint chart_size{190, 62};
constexpr PlotPoint chart_pitch{214, 112};

/// `foot` is the left end of its base line.
void draw_chart(Svg& svg, const Histograms& plot, std::size_t index, PlotPoint foot, double highest) {
  const Item& item = plot.items[index];
  const auto height_of = [&](double share) { return chart_size.y * std::sqrt(share / highest); };
  const double pitch = chart_size.x / static_cast<double>(plot.bins.size());
  const auto middle = [&](std::size_t bin) { return foot.x + (static_cast<double>(bin) + 0.5) * pitch; };
  begin_item(svg, item);
  svg.symbol({foot.x + 6, foot.y - chart_size.y - 14}, item.symbol, 5);
  svg.text({foot.x + 17, foot.y - chart_size.y - 14}, item.label, {.max_width = chart_size.x - 17});
  for (const double share : {0.01, 0.1, 0.25, 0.5, 1.0}) {
    if (share > highest) break;
    const double y = foot.y - height_of(share);
    svg.line({foot.x, y}, {foot.x + chart_size.x, y}, {.stroke = palette::faint, .width = 0.6});
    if (index % charts_across != 0) continue;
    svg.text({foot.x - 5, y}, fmt::format("{:g}%", 100 * share),
             {.size = 10, .anchor = Anchor::end, .colour = palette::grey});
  }
  for (std::size_t bin = 0; bin < plot.bins.size(); ++bin) {
    const double share = plot.shares[index][bin];
    if (share == 0) continue;
    svg.begin_group({}, fmt::format("{}: {:.1f}%", plot.bins[bin], 100 * share));
    svg.box({middle(bin) - pitch / 2 + 0.6, foot.y - height_of(share), pitch - 1.2, height_of(share)},
            {.fill = item.symbol.colour});
    svg.end_group();
  }
  svg.line(foot, {foot.x + chart_size.x, foot.y}, {.stroke = palette::grey});
  for (const std::size_t bin : plot.ticks) {
    svg.text({middle(bin), foot.y + 10}, plot.bins[bin],
             {.size = 10, .anchor = Anchor::middle, .colour = palette::grey});
  }
  svg.end_group();
}

}  // namespace

Drawing draw(const Histograms& plot) {
  double highest = 0.1;
  for (const std::vector<double>& shares : plot.shares) highest = std::max(highest, std::ranges::max(shares));
  Svg svg;
  PlotPoint far;
  for (std::size_t i = 0; i < plot.items.size(); ++i) {
    const std::size_t row = i / charts_across;
    const PlotPoint foot{36 + static_cast<double>(i % charts_across) * chart_pitch.x,
                         chart_size.y + 24 + static_cast<double>(row) * chart_pitch.y};
    draw_chart(svg, plot, i, foot, highest);
    far = {std::max(far.x, foot.x + chart_size.x + 12), foot.y};
  }
  svg.text({far.x / 2, far.y + 32}, plot.axis_name, {.anchor = Anchor::middle});
  return svg.finish({0, 0, far.x, far.y + 42}, "Histograms of " + plot.axis_name);
}

}  // namespace understudy
