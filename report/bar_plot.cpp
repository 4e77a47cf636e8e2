#include "report/bar_plot.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "report/markup.hpp"

namespace understudy {
namespace {

constexpr double bars_width = 390;
constexpr double bars_height = 110;
constexpr double bars_right_margin = 12;
constexpr double bar_font = 11;
constexpr double most_slanted_width = 130;

Paint bar_paint(const BarPlot& plot, std::size_t series) {
  const std::string_view colour = plot.series[series].colour;
  return {.fill = colour, .stroke = colour, .fill_opacity = series == 0 ? 1 : 0.25};
}

/// Returns the share at the top.
double draw_bar_grid(Svg& svg, const BarPlot& plot) {
  double highest = 1e-4;
  for (const BarPlot::Pair& pair : plot.pairs)
    highest = std::max({highest, pair.shares[0].value_or(0), pair.shares[1].value_or(0)});
  const double step = tick_step(100 * highest, 5);
  const auto steps = static_cast<int>(std::ceil(100 * highest / step - 1e-9));
  for (int i = 0; i <= steps; ++i) {
    const double y = bars_height * (steps - i) / steps;
    svg.line({0, y}, {bars_width, y}, {.stroke = i == 0 ? palette::grey : palette::faint, .width = 0.7});
    svg.text({-6, y}, fmt::format("{:g}%", i * step),
             {.size = bar_font, .anchor = Anchor::end, .colour = palette::grey});
  }
  return steps * step / 100;
}

/// Returns the height that they take.
double draw_bar_labels(Svg& svg, const BarPlot& plot, double pitch) {
  double widest = 0;
  double before = 0;
  bool crowded = false;
  for (const BarPlot::Pair& pair : plot.pairs) {
    const double width = text_width(pair.label, bar_font) * (pair.marked ? 1.12 : 1);  // Bold is wider.
    crowded = crowded || (before + width) / 2 > pitch - 3;
    before = width;
    widest = std::max(widest, width);
  }
  const bool histogram = !plot.end_label.empty();
  const bool slanted = !histogram && crowded;
  const Font plain{.size = bar_font, .anchor = Anchor::middle, .colour = palette::grey};
  for (std::size_t i = 0; i < plot.pairs.size(); ++i) {
    const double x = pitch * (static_cast<double>(i) + (histogram ? 0 : 0.5));
    Font font = plain;
    font.bold = plot.pairs[i].marked;
    if (font.bold) font.colour = palette::ink;
    if (slanted) {
      font.anchor = Anchor::end;
      font.angle = -35;
      font.max_width = std::min(most_slanted_width, (x + 48) / 0.82);
    }
    svg.text({x + (slanted ? 4 : 0), bars_height + 11}, plot.pairs[i].label, font);
  }
  if (histogram) {
    const double overhang = std::max(0.0, text_width(plot.end_label, bar_font) / 2 - bars_right_margin);
    svg.text({bars_width - overhang, bars_height + 11}, plot.end_label, plain);
  }
  return slanted ? 14 + 0.55 * std::min(widest, most_slanted_width) : 20;
}

void draw_bar_legend(Svg& svg, const BarPlot& plot) {
  constexpr double y = -17;
  double x = 0;
  for (const std::size_t series : {0U, 1U}) {
    const Font font{.size = bar_font, .max_width = bars_width / 2 - 30};
    svg.box({x, y - 4.5, 9, 9}, bar_paint(plot, series));
    svg.text({x + 14, y}, plot.series[series].name, font);
    x += std::min(text_width(plot.series[series].name, bar_font), font.max_width) + 28;
  }
}

}  // namespace

Drawing draw(const BarPlot& plot) {
  Svg svg;
  const double pitch = bars_width / static_cast<double>(plot.pairs.size());
  for (std::size_t i = 0; i < plot.pairs.size(); ++i) {
    if (!plot.pairs[i].marked) continue;
    svg.box({pitch * static_cast<double>(i), -4, pitch, bars_height + 4}, {.fill = "#fdf0cf", .crisp = true});
  }
  const double top = draw_bar_grid(svg, plot);
  const double width = std::min(0.36 * pitch, 26.0);
  for (std::size_t i = 0; i < plot.pairs.size(); ++i) {
    for (const std::size_t series : {0U, 1U}) {
      const double height = bars_height * plot.pairs[i].shares[series].value_or(0) / top;
      const double x = pitch * (static_cast<double>(i) + 0.5) + (series == 0 ? -width - 1 : 1);
      if (height > 0) svg.box({x, bars_height - height, width, height}, bar_paint(plot, series));
    }
  }
  double bottom = bars_height + draw_bar_labels(svg, plot, pitch);
  if (!plot.axis_name.empty()) {
    svg.text({bars_width / 2, bottom + 9}, plot.axis_name,
             {.size = bar_font + 1, .anchor = Anchor::middle, .max_width = bars_width});
    bottom += 19;
  }
  svg.text({0, -36}, plot.title, {.size = 13, .bold = true, .max_width = bars_width});
  draw_bar_legend(svg, plot);
  return svg.finish({-44, -48, 44 + bars_width + bars_right_margin, bottom + 48}, "Bar chart: " + plot.title);
}

}  // namespace understudy
