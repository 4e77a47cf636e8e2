#include "report/roc_plot.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace understudy {

Drawing draw(RocPlot plot) {
  constexpr double side = 132;
  const Font small{.size = 11, .anchor = Anchor::middle, .colour = palette::grey};
  Svg svg;
  for (const int percent : {0, 50, 100}) {
    const double at = side * percent / 100;
    svg.line({at, 0}, {at, side}, {.stroke = palette::faint, .width = 0.7});
    svg.line({0, at}, {side, at}, {.stroke = palette::faint, .width = 0.7});
    svg.text({at, side + 11}, fmt::format("{}%", percent), small);
    svg.text({-6, side - at}, fmt::format("{}%", percent),
             {.size = 11, .anchor = Anchor::end, .colour = palette::grey});
  }
  svg.line({0, side}, {side, 0}, {.stroke = palette::grey, .dashed = true});

  const auto positives = static_cast<double>(plot.positives.size());
  const auto negatives = static_cast<double>(plot.negatives.size());
  std::ranges::sort(plot.positives);
  std::ranges::sort(plot.negatives);
  PlotPoint last{0, side};
  std::string commands = fmt::format("M0 {}", side);
  while (!plot.positives.empty() && !plot.negatives.empty()) {
    const double threshold = std::max(plot.positives.back(), plot.negatives.back());
    for (std::vector<double>* scores : {&plot.positives, &plot.negatives}) {
      while (!scores->empty() && scores->back() >= threshold) scores->pop_back();
    }
    const PlotPoint at{side * (1 - static_cast<double>(plot.negatives.size()) / negatives),
                       side * static_cast<double>(plot.positives.size()) / positives};
    if (at.x - last.x + last.y - at.y < 0.5) continue;
    commands += fmt::format("L{:.1f} {:.1f}", at.x, at.y);
    last = at;
  }
  svg.path(fmt::format("{}L{} 0", commands, side), {.stroke = palette::vermilion, .width = 2});

  svg.text({0, -14}, "ROC curve", {.size = 13, .bold = true});
  svg.text({side / 2, side + 29}, plot.false_alarms_name, {.anchor = Anchor::middle});
  svg.text({-48, side / 2}, plot.hits_name, {.anchor = Anchor::middle, .angle = -90});
  return svg.finish({-60, -26, side + 90, side + 65}, "ROC curve");
}

}  // namespace understudy
