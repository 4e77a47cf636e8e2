#include "report/region_map.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace understudy {
namespace {

constexpr double region_width = 168;
constexpr double region_height = 125;
constexpr double region_gap = 20;
constexpr std::array<std::string_view, 7> class_colours{"#0b4a7f", "#3a7fb8", "#7db8dd", "#d9dcd6",
                                                        "#f2c25e", "#e08a2e", "#b23f0c"};

std::string_view class_colour(const RegionMap& map, std::size_t index) {
  return class_colours.at(index * (class_colours.size() - 1) / (map.classes.size() - 1));
}

/// One path for each class, of its runs along the lines.
void paint_regions(Svg& svg, const RegionMap& map, const std::vector<std::uint8_t>& cells, PlotPoint corner) {
  const double width = region_width / static_cast<double>(map.x.cells);
  const double height = region_height / static_cast<double>(map.y.cells);
  std::vector<std::string> paths(map.classes.size());
  for (std::size_t from = 0, to = 0; from < cells.size(); from = to) {
    const std::size_t line = from / map.x.cells;
    while (to < (line + 1) * map.x.cells && cells[to] == cells[from]) ++to;
    const double run = width * static_cast<double>(to - from);
    paths.at(cells[from]) +=
        fmt::format("M{:g} {:g}h{:g}v{:g}h{:g}z", corner.x + width * static_cast<double>(from % map.x.cells),
                    corner.y + region_height - height * static_cast<double>(line), run, -height, -run);
  }
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!paths[i].empty()) svg.path(paths[i], {.fill = class_colour(map, i), .crisp = true});
  }
}

/// How far along the axis a value is, from 0 to 1.
double share_along(const RegionMap::Axis& axis, int value) {
  const auto cells = static_cast<double>(axis.cells);
  return (0.5 + (cells - 1) * (value - axis.first) / (axis.last - axis.first)) / cells;
}

/// Calls `tick` with each round value, and its share_along().
template <class Tick>
void for_each_tick(const RegionMap::Axis& axis, const Tick& tick) {
  const int step = std::max(1, static_cast<int>(tick_step(axis.last - axis.first, 5)));
  for (int value = axis.first; value <= axis.last; ++value) {
    if (value % step != 0) continue;
    tick(std::to_string(value), share_along(axis, value));
  }
}

}  // namespace

Drawing draw(const RegionMap& map) {
  const auto left_of = [](std::size_t column) { return static_cast<double>(column) * (region_width + region_gap); };
  const auto top_of = [](std::size_t row) { return static_cast<double>(row) * (region_height + region_gap); };
  const double width = left_of(map.columns.size()) - region_gap;
  const double height = top_of(map.rows.size()) - region_gap;
  Svg svg;
  for (std::size_t i = 0; i < map.maps.size(); ++i) {
    paint_regions(svg, map, map.maps[i], {left_of(i % map.columns.size()), top_of(i / map.columns.size())});
  }
  for (const RegionMap::Mark& mark : map.marks) {
    const PlotPoint at{left_of(mark.map % map.columns.size()) + share_along(map.x, mark.x) * region_width,
                       top_of(mark.map / map.columns.size()) + (1 - share_along(map.y, mark.y)) * region_height};
    svg.symbol(at, {}, 6.5);
    svg.symbol(at, {.colour = class_colour(map, mark.class_index)}, 4.5, mark.tooltip);
  }
  for (std::size_t i = 0; i < map.columns.size(); ++i) {
    svg.text({left_of(i) + region_width / 2, -13}, map.columns[i],
             {.size = 13, .anchor = Anchor::middle, .bold = true, .max_width = region_width});
    for_each_tick(map.x, [&](const std::string& text, double share) {
      svg.text({left_of(i) + share * region_width, height + 12}, text,
               {.size = 11, .anchor = Anchor::middle, .colour = palette::grey});
    });
  }
  for (std::size_t i = 0; i < map.rows.size(); ++i) {
    svg.text({width + 14, top_of(i) + region_height / 2}, map.rows[i],
             {.size = 13, .anchor = Anchor::middle, .bold = true, .angle = 90, .max_width = region_height});
    for_each_tick(map.y, [&](const std::string& text, double share) {
      svg.text({-6, top_of(i) + (1 - share) * region_height}, text,
               {.size = 11, .anchor = Anchor::end, .colour = palette::grey});
    });
  }
  svg.text({width / 2, height + 33}, map.x.name, {.anchor = Anchor::middle});
  svg.text({-36, height / 2}, map.y.name, {.anchor = Anchor::middle, .angle = -90});

  std::vector<LegendEntry> legend;
  legend.reserve(map.classes.size());
  for (std::size_t i = 0; i < map.classes.size(); ++i) {
    legend.push_back({map.classes[i], {.shape = Shape::square, .colour = class_colour(map, i)}});
  }
  const double overhang = std::max(0.0, legend_width(legend) - width) / 2;
  svg.legend({(width - legend_width(legend)) / 2, height + 62}, legend);
  return svg.finish({-50 - overhang, -28, width + 80 + 2 * overhang, height + 104},
                    fmt::format("Maps of {} against {}", map.y.name, map.x.name));
}

}  // namespace understudy
