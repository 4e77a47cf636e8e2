#include "report/neato.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/error.hpp"
#include "base/host/process.hpp"
#include "base/random.hpp"

namespace understudy {
namespace {

using Lengths = std::vector<std::vector<double>>;

/// In neato's inches. It weighs an edge by 1 / length², so none may be of length 0.
Lengths edge_lengths(std::size_t count, const std::function<double(std::size_t, std::size_t)>& distance) {
  Lengths lengths(count, std::vector<double>(count));
  double longest = 1e-9;
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) longest = std::max(longest, distance(a, b));
  }
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) lengths[a][b] = lengths[b][a] = std::max(10 * distance(a, b) / longest, 0.05);
  }
  return lengths;
}

/// A step of Faloutsos and Lin's FastMap: where each point falls along the line between two that are far apart.
/// Leaves in `lengths` what that does not explain.
std::vector<double> project(Lengths& lengths) {
  const auto farthest_from = [&](std::size_t a) { return std::ranges::max_element(lengths[a]) - lengths[a].begin(); };
  const auto from = farthest_from(0);
  const auto to = farthest_from(from);
  const double base = std::max(lengths[from][to], 1e-3);
  std::vector<double> along;
  for (const std::vector<double>& row : lengths) {
    along.push_back((row[from] * row[from] + base * base - row[to] * row[to]) / (2 * base));
  }
  for (std::size_t a = 0; a < lengths.size(); ++a) {
    for (std::size_t b = 0; b < lengths.size(); ++b) {
      lengths[a][b] = std::sqrt(std::max(std::pow(lengths[a][b], 2) - std::pow(along[a] - along[b], 2), 0.0));
    }
  }
  return along;
}

/// Nodes are numbered, so no user's text gets near Graphviz. They are given rough places: from random ones neato often
/// ends in a twisted layout, and its own estimate (start=self) crashes Graphviz 2.43 on some inputs.
std::string complete_graph(const Lengths& lengths) {
  Lengths unexplained = lengths;
  const std::vector<double> x = project(unexplained);
  const std::vector<double> y = project(unexplained);
  Random jitter;  // Points that start on one line, or in one place, would stay so.
  std::string dot = "graph {\nmodel=mds; splines=none; node [shape=point];\n";
  for (std::size_t a = 0; a < lengths.size(); ++a) {
    const PlotPoint start{x[a] + jitter.uniform() / 20, y[a] + jitter.uniform() / 20};
    dot += fmt::format("{} [pos=\"{:.4f},{:.4f}\"];\n", a, start.x, start.y);
    for (std::size_t b = 0; b < a; ++b) dot += fmt::format("{}--{} [len={:.4f}];\n", b, a, lengths[a][b]);
  }
  return dot + "}\n";
}

/// Turns the points about their centre until their principal axis is level, with the first point up and to the left.
void level(std::vector<PlotPoint>& points) {
  PlotPoint centre;
  for (const PlotPoint& p : points) centre = {centre.x + p.x, centre.y + p.y};
  const auto count = static_cast<double>(points.size());
  double cross = 0;
  double wider = 0;
  for (PlotPoint& p : points) {
    p = {p.x - centre.x / count, p.y - centre.y / count};
    cross += p.x * p.y;
    wider += p.x * p.x - p.y * p.y;
  }
  const double angle = std::atan2(2 * cross, wider) / 2;
  for (PlotPoint& p : points) {
    p = {p.x * std::cos(angle) + p.y * std::sin(angle), p.y * std::cos(angle) - p.x * std::sin(angle)};
  }
  const PlotPoint first = points.front();
  for (PlotPoint& p : points) p = {first.x > 0 ? -p.x : p.x, first.y > 0 ? -p.y : p.y};
}

}  // namespace

std::vector<PlotPoint> neato_layout(std::size_t count,
                                    const std::function<double(std::size_t, std::size_t)>& distance) {
  if (count == 0) return {};
  const ProgramResult result = run_program({"neato", "-Tplain"}, complete_graph(edge_lengths(count, distance)));
  std::vector<PlotPoint> points(count);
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
