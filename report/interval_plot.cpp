#include "report/interval_plot.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "report/markup.hpp"

namespace understudy {
namespace {

constexpr double intervals_width = 500;
constexpr double gap = 16;
constexpr double most_text_width = 210;

double font_size(const IntervalPlot::Row& row) { return row.minor ? 12 : 13.5; }
double height_of(const IntervalPlot::Row& row) { return row.minor ? 20 : 34; }

double x_of(const IntervalPlot& plot, double value) {
  return intervals_width * std::clamp((value - plot.axis.low) / (plot.axis.high - plot.axis.low), 0.0, 1.0);
}

void draw_frame(Svg& svg, const IntervalPlot& plot, double height) {
  if (plot.band) {
    const double left = x_of(plot, plot.band->low);
    const double width = x_of(plot, plot.band->high) - left;
    svg.box({left, 0, width, height}, {.fill = palette::green, .fill_opacity = 0.12});
    svg.text({left + width / 2, -10}, plot.band_name, {.anchor = Anchor::middle, .colour = palette::grey});
  }
  const double step = tick_step(plot.axis.high - plot.axis.low, 10);
  for (auto i = static_cast<int>(std::ceil(plot.axis.low / step)); i * step <= plot.axis.high; ++i) {
    const double x = x_of(plot, i * step);
    svg.line({x, 0}, {x, height}, {.stroke = palette::faint, .width = 0.6});
    svg.text({x, height + 13}, fmt::format("{}{:g}{}", i < 0 ? "−" : "", std::abs(i) * step, plot.unit),
             {.anchor = Anchor::middle, .colour = palette::grey});
  }
  svg.line({0, height}, {intervals_width, height}, {.stroke = palette::grey});
  svg.text({intervals_width / 2, height + 34}, plot.axis_name, {.anchor = Anchor::middle});
  if (plot.line) {
    const double x = x_of(plot, *plot.line);
    svg.line({x, 0}, {x, height}, {.stroke = palette::ink, .dashed = true});
  }
}

void draw_row(Svg& svg, const IntervalPlot& plot, const IntervalPlot::Row& row, double y) {
  const auto bar = [&](const std::optional<IntervalPlot::Span>& span, double width) {
    if (!span) return;
    svg.line({x_of(plot, span->low), y}, {x_of(plot, span->high), y}, {.stroke = row.symbol.colour, .width = width});
  };
  bar(row.outer, row.minor ? 1.2 : 2);
  bar(row.inner, row.minor ? 3 : 5);
  svg.symbol({x_of(plot, row.value), y}, row.symbol, row.minor ? 4.5 : 7, row.label);
  Font font{.size = font_size(row), .bold = !row.minor, .max_width = most_text_width};
  if (row.minor) font.colour = palette::grey;
  svg.text({intervals_width + gap, y}, row.note, font);
  font.anchor = Anchor::end;
  svg.text({-gap, y}, row.label, font);
}

}  // namespace

Drawing draw(const IntervalPlot& plot) {
  double height = 6;
  double left = 0;
  double right = 0;
  for (const IntervalPlot::Row& row : plot.rows) {
    height += height_of(row);
    left = std::max(left, text_width(row.label, font_size(row)));
    right = std::max(right, text_width(row.note, font_size(row)));
  }
  left = std::min(left, most_text_width) + 2 * gap;
  right = std::min(right, most_text_width) + 2 * gap;

  Svg svg;
  draw_frame(svg, plot, height);
  double y = 0;
  for (const IntervalPlot::Row& row : plot.rows) {
    draw_row(svg, plot, row, y + (row.minor ? 10 : 20));
    y += height_of(row);
  }
  const double top = plot.band ? 22 : 4;
  return svg.finish({-left, -top, left + intervals_width + right, top + height + 46},
                    fmt::format("Interval plot: {}", plot.axis_name));
}

}  // namespace understudy
