#include "report/line_plot.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace understudy {
namespace {

constexpr double plot_width = 560;
constexpr double aside_width = 84;
constexpr double panel_height = 180;
constexpr double panel_gap = 72;
constexpr double margin = 18;
constexpr double left = -aside_width - 42;
constexpr double right = plot_width + aside_width;

class PanelPainter {
 public:
  PanelPainter(Svg& svg, const LinePlot::Panel& panel, double end, double top)
      : svg_(svg), panel_(panel), end_(end), top_(top) {}

  void paint() {
    svg_.text({left, top_ - 22}, panel_.title, {.size = 13.5, .bold = true, .max_width = right - left});
    paint_axis();
    paint_points();
    if (panel_.line) {
      const double y = y_of(*panel_.line);
      svg_.line({-aside_width, y}, {right, y}, {.stroke = palette::ink, .dashed = true});
      svg_.text({plot_width - 6, y + 11}, panel_.line_name, {.anchor = Anchor::end, .halo = true});
    }
    if (panel_.before) paint_aside(*panel_.before, -aside_width);
    if (panel_.after) paint_aside(*panel_.after, plot_width);
  }

 private:
  double x_of(double value) const { return plot_width * value / end_; }
  double y_of(double value) const {
    const double share = (value - panel_.axis.low) / (panel_.axis.high - panel_.axis.low);
    return top_ + panel_height * (1 - std::clamp(share, 0.0, 1.0));
  }

  void paint_axis() {
    for (const double x : {-aside_width, plot_width}) {
      svg_.box({x, top_, aside_width, panel_height}, {.fill = palette::faint, .fill_opacity = 0.3});
    }
    const double step = tick_step(panel_.axis.high - panel_.axis.low, 6);
    const double slack = step / 1000;
    for (auto i = static_cast<int>(std::ceil((panel_.axis.low - slack) / step)); i * step <= panel_.axis.high + slack;
         ++i) {
      const double y = y_of(i * step);
      svg_.line({-aside_width, y}, {right, y}, {.stroke = palette::faint, .width = 0.6});
      svg_.text({-aside_width - 6, y}, fmt::format("{:.{}f}{}", i * step, panel_.decimals, panel_.unit),
                {.anchor = Anchor::end, .colour = palette::grey});
    }
    const double bottom = top_ + panel_height;
    svg_.line({0, bottom}, {plot_width, bottom}, {.stroke = palette::grey});
    const double stride = std::max(1.0, tick_step(end_, 6));
    for (int i = 0; i * stride <= end_; ++i) {
      const double x = x_of(i * stride);
      svg_.line({x, bottom}, {x, bottom + 4}, {.stroke = palette::grey});
      svg_.text({x, bottom + 14}, fmt::format("{:.0f}", i * stride),
                {.anchor = Anchor::middle, .colour = palette::grey});
    }
  }

  void paint_points() {
    std::vector<PlotPoint> band;
    std::string line;
    for (const LinePlot::Point& point : panel_.points) {
      line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? "M" : "L", x_of(point.x), y_of(point.y));
      if (!point.interval) continue;
      band.push_back({x_of(point.x), y_of(point.interval->high)});
      band.insert(band.begin(), {x_of(point.x), y_of(point.interval->low)});
    }
    if (!band.empty()) svg_.polygon(band, {.fill = panel_.symbol.colour, .fill_opacity = 0.14});
    if (!line.empty()) svg_.path(line, {.stroke = panel_.symbol.colour, .width = 2});
    for (const LinePlot::Point& point : panel_.points) svg_.symbol({x_of(point.x), y_of(point.y)}, panel_.symbol, 3.5);
  }

  void paint_aside(const LinePlot::Aside& aside, double from) {
    const double x = from + 20;
    if (aside.interval) {
      svg_.line({x, y_of(aside.interval->low)}, {x, y_of(aside.interval->high)}, {.stroke = palette::ink, .width = 2});
    }
    svg_.symbol({x, y_of(aside.y)}, {.shape = Shape::diamond}, 5.5);
    svg_.text({x + 11, y_of(aside.y)}, aside.note, {.bold = true, .halo = true});
    svg_.text({from + aside_width / 2, top_ + panel_height + 14}, aside.label, {.anchor = Anchor::middle});
  }

  Svg& svg_;
  const LinePlot::Panel& panel_;
  double end_;
  double top_;
};

}  // namespace

Drawing draw(const LinePlot& plot) {
  const double bottom = static_cast<double>(plot.panels.size()) * (panel_height + panel_gap) - panel_gap;
  const PlotBox view{left - margin, -84, right - left + 2 * margin, 84 + bottom + 80};
  Svg svg;
  svg.box(view, {.fill = "#ffffff"});
  svg.text({left, -58}, plot.title, {.size = 17, .bold = true, .max_width = right - left});
  double top = 0;
  for (const LinePlot::Panel& panel : plot.panels) {
    PanelPainter(svg, panel, plot.end, top).paint();
    top += panel_height + panel_gap;
  }
  svg.text({plot_width / 2, bottom + 35}, plot.axis_name, {.anchor = Anchor::middle});
  svg.text({left, bottom + 61}, plot.caption, {.colour = palette::grey});
  return svg.finish(view, fmt::format("Line plot: {}", plot.title));
}

}  // namespace understudy
