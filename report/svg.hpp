#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace understudy {

/// From Okabe and Ito's palette, which readers with any common colour blindness can tell apart, and three greys.
namespace palette {
inline constexpr std::string_view blue = "#0072b2";
inline constexpr std::string_view green = "#009e73";
inline constexpr std::string_view orange = "#e69f00";
inline constexpr std::string_view vermilion = "#d55e00";
inline constexpr std::string_view ink = "#22272e";
inline constexpr std::string_view grey = "#636c76";
inline constexpr std::string_view faint = "#d5dae0";
}  // namespace palette

enum class Shape : std::uint8_t { circle, diamond, triangle, square };

/// What marks a series. Its shape alone must be enough, as in a print in black and white.
struct Symbol {
  Shape shape = Shape::circle;
  std::string_view colour = palette::ink;
  bool hollow = false;
};

struct LegendEntry {
  std::string label;
  Symbol symbol;
};

struct PlotPoint {
  double x = 0;
  double y = 0;
};

struct PlotBox {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// How a shape is painted. An empty colour paints nothing.
struct Paint {
  std::string_view fill;
  std::string_view stroke;
  double width = 1;
  bool dashed = false;
  double fill_opacity = 1;
  bool crisp = false;  ///< No smoothing, which would show seams between cells that touch.
};

enum class Anchor : std::uint8_t { start, middle, end };

struct Font {
  double size = 12;
  Anchor anchor = Anchor::start;
  std::string_view colour = palette::ink;
  bool bold = false;
  double angle = 0;      ///< In degrees, clockwise.
  double max_width = 0;  ///< If not 0, longer text is shortened and has the whole as its tooltip.
  bool halo = false;     ///< A white edge, for text over lines.
};

/// A finished <svg> element that needs no style sheet.
struct Drawing {
  std::string svg;
};

/// Builds a Drawing in pixels, with y downward. It escapes all text.
class Svg {
 public:
  void line(PlotPoint from, PlotPoint to, const Paint& paint);
  void box(const PlotBox& box, const Paint& paint);
  void polygon(std::span<const PlotPoint> corners, const Paint& paint);
  /// `commands` are SVG path data, never a user's text.
  void path(std::string_view commands, const Paint& paint);
  /// The middle of the text's height is at `at.y`.
  void text(PlotPoint at, std::string_view text, const Font& font);
  void symbol(PlotPoint at, const Symbol& symbol, double radius, std::string_view tooltip = {});
  /// One row that starts at `at`.
  void legend(PlotPoint at, std::span<const LegendEntry> entries);
  /// Groups what is drawn up to end_group(). Each of `data` becomes an attribute data-KEY, for a page's script.
  void begin_group(std::initializer_list<std::pair<const char*, std::string_view>> data, std::string_view tooltip = {});
  void end_group();

  /// Shows what is in `view`. `description` is for screen readers.
  Drawing finish(const PlotBox& view, std::string_view description) const;

 private:
  std::string body_;
};

double legend_width(std::span<const LegendEntry> entries);

/// 1, 2 or 5 times a power of ten: the least such step that covers `range` in `most` steps. `range` is above 0.
double tick_step(double range, int most);

}  // namespace understudy
