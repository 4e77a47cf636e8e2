#include "replay/long_holds.hpp"

#include <algorithm>
#include <cmath>

namespace understudy {
namespace {

constexpr std::size_t long_holds_one_in = 50;
/// In seconds. Shorter holds are never seen as standing still, and their timing is the ranker's alone.
constexpr double shortest_long_hold = 1;
/// Each bin starts with this many ends, at the rate of all bins.
constexpr double prior_ends = 0.5;

/// A frame that a long hold reached.
struct LateFrame {
  Situation situation;
  bool ends = false;
};

std::vector<LateFrame> late_frames(const ActingGraph& graph, std::uint32_t shortest) {
  std::vector<LateFrame> frames;
  for (const Case& kept : graph.cases()) {
    const Track& track = graph.sources()[kept.source].track;
    for (std::size_t held = shortest; held <= kept.hold && kept.first + held < track.size(); ++held)
      frames.push_back({track.situation(kept.first + held), held == kept.hold});
  }
  return frames;
}

struct EndRates {
  RankerInput input;
  std::vector<double> rates;
  double evidence = 0;  ///< The log-likelihood of each frame by the counts of those before it.
};

EndRates end_rates(const Schema& schema, std::size_t attribute, std::span<const LateFrame> frames, double overall) {
  std::vector<double> values(frames.size());
  std::ranges::transform(frames, values.begin(), [&](const LateFrame& frame) { return frame.situation[attribute]; });
  EndRates found{.input = {{.attribute = static_cast<std::uint16_t>(attribute)}, schema, values}};
  std::vector<double> ends(found.input.bins(), prior_ends);
  std::vector<double> met(found.input.bins(), prior_ends / overall);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const std::size_t bin = found.input.bin(values[i]);
    found.evidence += std::log((frames[i].ends ? ends[bin] : met[bin] - ends[bin]) / met[bin]);
    ends[bin] += frames[i].ends ? 1 : 0;
    ++met[bin];
  }
  for (std::size_t bin = 0; bin < ends.size(); ++bin) found.rates.push_back(ends[bin] / met[bin]);
  return found;
}

}  // namespace

LongHolds::LongHolds(const ActingGraph& graph) {
  const Schema& schema = graph.schema();
  if (schema.turn_based() || graph.cases().empty()) return;
  std::vector<std::uint32_t> holds(graph.cases().size());
  std::ranges::transform(graph.cases(), holds.begin(), &Case::hold);
  const auto border = holds.begin() + static_cast<std::ptrdiff_t>(holds.size() / long_holds_one_in);
  std::ranges::nth_element(holds, border, std::greater());
  const double frames_in_shortest = std::ceil(shortest_long_hold * schema.fps);
  if (frames_in_shortest >= shortest_) return;
  shortest_ = std::max(*border, static_cast<std::uint32_t>(frames_in_shortest));

  const std::vector<LateFrame> frames = late_frames(graph, shortest_);
  const auto ends = static_cast<double>(std::ranges::count_if(frames, &LateFrame::ends));
  if (ends == 0) return;
  const double overall = ends / static_cast<double>(frames.size() + 1);
  double best = -HUGE_VAL;
  for (std::size_t attribute = 0; attribute < schema.attributes.size(); ++attribute) {
    EndRates found = end_rates(schema, attribute, frames, overall);
    if (found.evidence <= best) continue;
    best = found.evidence;
    input_ = std::move(found.input);
    rates_ = std::move(found.rates);
  }
}

}  // namespace understudy
