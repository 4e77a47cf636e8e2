#include "replay/known_ground.hpp"

#include <algorithm>
#include <cmath>

namespace understudy {
namespace {

constexpr double patience_seconds = 1;
constexpr double leaving_seconds = 0.2;
/// Other actions must have gone this much further, as a share of the action's own span. Less could be chance.
constexpr double least_excess = 0.25;

struct Extent {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  void add(double value) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
};

}  // namespace

KnownGround::KnownGround(const ActingGraph& graph) {
  const Schema& schema = graph.schema();
  if (schema.turn_based()) return;
  const std::size_t width = schema.attributes.size();
  std::vector<bool> steered(schema.actions.size());
  std::vector<Extent> extents(schema.actions.size() * width);
  std::vector<Extent> overall(width);
  for (const Case& kept : graph.cases()) {
    const Track& track = graph.sources()[kept.source].track;
    for (std::size_t frame = kept.first; frame < kept.first + kept.hold; ++frame) {
      if (!std::ranges::equal(track.controls_at(frame), track.controls_at(kept.first))) steered[kept.action] = true;
      for (std::size_t a = 0; a < width; ++a) {
        extents[kept.action * width + a].add(track.situation(frame)[a]);
        overall[a].add(track.situation(frame)[a]);
      }
    }
  }
  patience_ = patience_seconds * schema.fps;
  leaving_ = std::min(1.0, 1 / (leaving_seconds * schema.fps));
  fences_.resize(schema.actions.size());
  for (std::size_t action = 0; action < fences_.size(); ++action) {
    for (std::size_t a = 0; steered[action] && a < width; ++a) {
      const Extent& own = extents[action * width + a];
      if (schema.attributes[a].type != Attribute::Type::number || !(own.low < own.high)) continue;
      const double excess = least_excess * (own.high - own.low);
      const bool below = overall[a].low < own.low - excess;
      const bool above = overall[a].high > own.high + excess;
      if (below || above) fences_[action].push_back({a, below ? own.low : -HUGE_VAL, above ? own.high : HUGE_VAL});
    }
  }
}

double KnownGround::urge(double action, Situation situation) const {
  const auto is_crossed = [&](const Fence& fence) {
    return situation[fence.attribute] < fence.low || situation[fence.attribute] > fence.high;
  };
  return std::ranges::any_of(fences_[static_cast<std::size_t>(action)], is_crossed) ? leaving_ : 0;
}

}  // namespace understudy
