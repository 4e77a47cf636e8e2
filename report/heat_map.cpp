#include "report/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "report/markup.hpp"

namespace understudy {
namespace {

constexpr int shades = 32;
constexpr std::size_t most_with_numbers = 16;
constexpr double bar_width = 192;

/// Lightness falls steadily along it, so it survives colour blindness and a grey print.
std::string shade_colour(int shade) {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{252, 251, 235}, {190, 226, 205}, {96, 178, 196}, {42, 110, 170}, {18, 40, 96}}};
  const double along = shade * 4.0 / (shades - 1);
  const std::size_t stop = std::min<std::size_t>(static_cast<std::size_t>(along), 3);
  const auto channel = [&](std::size_t c) {
    return std::lround(std::lerp(stops[stop][c], stops[stop + 1][c], along - static_cast<double>(stop)));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

/// The values at the two ends of the colours. In a large table a few extremes are let past them, or all the other
/// cells would look the same.
struct Scale {
  double low = 0;
  double high = 1;
  bool some_below = false;
  bool some_above = false;

  int shade(double value) const {
    return static_cast<int>(std::clamp((value - low) / (high - low) * shades, 0.0, shades - 1.0));
  }
};

Scale scale_of(const HeatMap& map) {
  std::vector<double> sorted = map.values;
  std::ranges::sort(sorted);
  const std::size_t extremes = map.items.size() > most_with_numbers ? sorted.size() / 100 : 0;
  const double high = sorted[sorted.size() - 1 - extremes];
  const double low = std::min(sorted[extremes], high / 2);  // Or 0.98 and 1 would look like opposites.
  const double step = tick_step(high - low > 1e-9 ? high - low : 1, 20);
  const double top = std::ceil(high / step - 1e-6) * step + 0.0;
  const double bottom = std::min(std::floor(low / step + 1e-6) * step, top - step);
  return {bottom, top, sorted.front() < bottom - 1e-9, sorted.back() > top + 1e-9};
}

/// Where the cells are. Their corners fall on whole pixels, which keeps the path data short.
struct Grid {
  int left = 0;
  int top = 0;
  int cell = 0;
  int count = 0;

  double x(double column) const { return left + column * cell; }
  double y(double row) const { return top + row * cell; }
};

/// One path for each shade, and in it one stroke for each run of cells: 62,500 rectangles would take megabytes.
void draw_cells(Svg& svg, const HeatMap& map, const Scale& scale, const Grid& grid) {
  std::array<std::string, shades> strokes;
  for (int row = 0; row < grid.count; ++row) {
    const auto shade_at = [&](int column) { return scale.shade(map.values[row * grid.count + column]); };
    std::array<int, shades> pen{};  // Where each shade's last stroke in this row ended; 0 before its first.
    for (int begin = 0, end = 0; begin < grid.count; begin = end) {
      const int shade = shade_at(begin);
      while (end < grid.count && shade_at(end) == shade) ++end;
      strokes[shade] += pen[shade] == 0 ? fmt::format("M{} {}", grid.x(begin), grid.y(row + 0.5))
                                        : fmt::format("m{} 0", (begin - pen[shade]) * grid.cell);
      strokes[shade] += fmt::format("h{}", (end - begin) * grid.cell);
      pen[shade] = end;
    }
  }
  for (int shade = 0; shade < shades; ++shade) {
    if (strokes[shade].empty()) continue;
    svg.path(strokes[shade], {.stroke = shade_colour(shade), .width = static_cast<double>(grid.cell), .crisp = true});
  }
}

void draw_numbers(Svg& svg, const HeatMap& map, const Scale& scale, const Grid& grid) {
  const bool small = scale.high < 0.3;
  for (int row = 0; row < grid.count; ++row) {
    for (int column = 0; column < grid.count; ++column) {
      const double value = map.values[row * grid.count + column];
      svg.text({grid.x(column + 0.5), grid.y(row + 0.5)}, fmt::format("{:.{}f}", value, small ? 3 : 2),
               {.size = small ? 10.0 : 11.0,
                .anchor = Anchor::middle,
                .colour = scale.shade(value) > shades * 0.62 ? "#fff" : palette::ink});
    }
  }
}

/// In thousandths, row after row; of a symmetric table, each row only as far as the diagonal.
void add_values(Svg& svg, const std::vector<double>& values, std::string_view name, int count) {
  std::string all;
  std::string half;
  bool symmetric = true;
  for (int row = 0; row < count; ++row) {
    for (int column = 0; column < count; ++column) {
      const double value = values[row * count + column];
      const std::string text = fmt::format(" {:.0f}", value * 1000);
      symmetric = symmetric && value == values[column * count + row];
      all += text;
      if (column <= row) half += text;
    }
  }
  svg.begin_group({{"label", name}, {"values", std::string_view(symmetric ? half : all).substr(1)}});
  svg.end_group();
}

/// What page.js needs to read out a cell. It draws nothing.
void add_cell_data(Svg& svg, const HeatMap& map, const Grid& grid) {
  svg.begin_group({{"grid", fmt::format("{} {} {}", grid.left, grid.top, grid.cell)}});
  for (const Item& item : map.items) {
    begin_item(svg, item);
    svg.end_group();
  }
  add_values(svg, map.values, map.value_name, grid.count);
  if (!map.details.empty()) add_values(svg, map.details, map.detail_name, grid.count);
  svg.end_group();
}

void draw_labels(Svg& svg, const HeatMap& map, const Grid& grid, const Font& font) {
  Font across = font;
  across.anchor = Anchor::end;
  Font slanted = font;
  slanted.angle = -55;
  const double radius = std::min(5.0, grid.cell * 0.33);
  for (int i = 0; i < grid.count; ++i) {
    const Item& item = map.items[i];
    begin_item(svg, item);
    svg.symbol({grid.x(0) - 10, grid.y(i + 0.5)}, item.symbol, radius);
    svg.text({grid.x(0) - 21, grid.y(i + 0.5)}, item.label, across);
    svg.symbol({grid.x(i + 0.5), grid.y(0) - 10}, item.symbol, radius);
    svg.text({grid.x(i + 0.5), grid.y(0) - 22}, item.label, slanted);
    svg.end_group();
  }
}

/// In place of labels: a tick for each item, in a lane for each entry of the legend, which the entry's symbol heads.
void draw_lanes(Svg& svg, const HeatMap& map, const Grid& grid) {
  double offset = 0;
  for (const LegendEntry& entry : map.legend) {
    offset += 13;
    std::string ticks;
    for (int i = 0; i < grid.count; ++i) {
      if (map.items[i].symbol.shape != entry.symbol.shape) continue;
      ticks +=
          fmt::format("M{} {}h10M{} {}v10", grid.x(0) - offset, grid.y(i + 0.5), grid.x(i + 0.5), grid.y(0) - offset);
    }
    svg.path(ticks, {.stroke = entry.symbol.colour, .width = static_cast<double>(grid.cell), .crisp = true});
    svg.symbol({grid.x(0) - offset + 5, grid.y(0) - offset + 5}, entry.symbol, 4.5);
  }
}

void draw_groups(Svg& svg, const HeatMap& map, const Grid& grid) {
  double free_from = 0;
  for (const Group& group : groups_of(map.items)) {
    const auto begin = static_cast<double>(group.begin);
    const double side = static_cast<double>(group.end - group.begin) * grid.cell;
    svg.box({grid.x(begin), grid.y(begin), side, side}, {.stroke = palette::vermilion, .width = 2});
    const double x = grid.x(grid.count) + 6;
    const double y = grid.y(begin);
    svg.line({x, y + 1}, {x, y + side - 1}, {.stroke = palette::vermilion, .width = 2});
    if (y + side / 2 < free_from) continue;
    svg.text({x + 6, y + side / 2}, map.group_noun + " " + group.name, {.size = 11, .bold = true});
    free_from = y + side / 2 + 12;
  }
}

void draw_colour_bar(Svg& svg, const HeatMap& map, const Scale& scale, PlotPoint at) {
  for (int shade = 0; shade < shades; ++shade) {
    svg.box({at.x + shade * bar_width / shades, at.y, bar_width / shades, 10},
            {.fill = shade_colour(shade), .crisp = true});
  }
  svg.box({at.x, at.y, bar_width, 10}, {.stroke = palette::faint});
  svg.text({at.x, at.y + 21}, fmt::format("{}{:g}", scale.some_below ? "≤ " : "", scale.low), {.size = 11});
  svg.text({at.x + bar_width, at.y + 21}, fmt::format("{}{:g}", scale.some_above ? "≥ " : "", scale.high),
           {.size = 11, .anchor = Anchor::end});
  svg.text({at.x + bar_width + 10, at.y + 5}, map.value_name, {});
}

}  // namespace

Drawing draw(const HeatMap& map) {
  const int count = static_cast<int>(map.items.size());
  const bool labelled = map.items.size() <= most_heat_map_labels;
  const int cell = std::clamp(750 / count - (labelled ? 2 : 0), 1, 42);
  Font font{.size = cell >= 18 ? 12.0 : 10.0};
  font.max_width = label_width(map.items, font.size, 170);
  const double lanes = 13.0 * static_cast<double>(map.legend.size()) + 2;
  const Grid grid{static_cast<int>(labelled ? font.max_width + 26 : lanes),
                  static_cast<int>(labelled ? font.max_width * 0.82 + 32 : lanes), cell, count};
  const Scale scale = scale_of(map);

  Svg svg;
  draw_cells(svg, map, scale, grid);
  if (map.items.size() <= most_with_numbers) draw_numbers(svg, map, scale, grid);
  add_cell_data(svg, map, grid);
  if (labelled) {
    draw_labels(svg, map, grid, font);
  } else {
    draw_lanes(svg, map, grid);
  }
  draw_groups(svg, map, grid);

  const double key_width = std::max(legend_width(map.legend), bar_width + 14 + text_width(map.value_name, 12));
  const double width = std::max(grid.x(count) + std::max(88.0, font.max_width * 0.58), key_width);
  const PlotPoint key{std::min(grid.x(0), width - key_width), grid.y(count) + 16};
  draw_colour_bar(svg, map, scale, key);
  svg.legend({key.x, key.y + 44}, map.legend);
  return svg.finish({0, 0, width, key.y + 56}, "Heat map of " + map.value_name);
}

}  // namespace understudy
