#include "report/neato.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/error.hpp"
#include "base/process.hpp"

namespace understudy {
namespace {

/// Nodes are numbered, so no user's text gets near Graphviz.
std::string complete_graph(std::size_t count, const std::function<double(std::size_t, std::size_t)>& distance) {
  double longest = 1e-9;
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) longest = std::max(longest, distance(a, b));
  }
  // From a random start neato often ends in a twisted layout; "self" starts from its own estimate.
  std::string dot = "graph {\nmodel=mds; start=self; splines=none; node [shape=point];\n";
  for (std::size_t a = 0; a < count; ++a) {
    dot += fmt::format("{};\n", a);
    // neato weighs an edge by 1 / length², so none may be of length 0.
    for (std::size_t b = 0; b < a; ++b) {
      dot += fmt::format("{}--{} [len={:.4f}];\n", b, a, std::max(10 * distance(a, b) / longest, 0.05));
    }
  }
  return dot + "}\n";
}

/// Turns the points about their centre until their principal axis is level, with the first point up and to the left.
void level(std::vector<Point>& points) {
  Point centre;
  for (const Point& p : points) centre = {centre.x + p.x, centre.y + p.y};
  const auto count = static_cast<double>(points.size());
  double cross = 0;
  double wider = 0;
  for (Point& p : points) {
    p = {p.x - centre.x / count, p.y - centre.y / count};
    cross += p.x * p.y;
    wider += p.x * p.x - p.y * p.y;
  }
  const double angle = std::atan2(2 * cross, wider) / 2;
  for (Point& p : points) {
    p = {p.x * std::cos(angle) + p.y * std::sin(angle), p.y * std::cos(angle) - p.x * std::sin(angle)};
  }
  const Point first = points.front();
  for (Point& p : points) p = {first.x > 0 ? -p.x : p.x, first.y > 0 ? -p.y : p.y};
}

}  // namespace

std::vector<Point> neato_layout(std::size_t count, const std::function<double(std::size_t, std::size_t)>& distance) {
  if (count == 0) return {};
  const ProgramResult result = run_program({"neato", "-Tplain"}, complete_graph(count, distance));
  std::vector<Point> points(count);
  std::size_t placed = 0;
  std::istringstream lines(result.out);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("node ")) continue;
    std::istringstream fields(line.substr(5));
    std::size_t node = 0;
    if (fields >> node && node < count && fields >> points[node].x >> points[node].y) ++placed;
  }
  if (result.exit_code != 0 || placed != count) {
    throw Error("neato placed {} of {} points and ended with code {}: {}", placed, count, result.exit_code,
                result.err.substr(0, result.err.find('\n')));
  }
  level(points);
  return points;
}

}  // namespace understudy
