#include "believability/style/movement.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace understudy {
namespace {

using Whereabouts = std::complex<double>;

constexpr double looks_per_second = 8;
constexpr double teleport_over_brisk = 8;
constexpr double teleport_over_neighbours = 4;
constexpr double still_under_brisk = 0.1;

/// The 90th percentile of the lengths above 0. A log's unit of length is not known, so this stands in for one.
double brisk_length(std::vector<double> lengths) {
  std::erase_if(lengths, [](double length) { return !(length > 0); });
  if (lengths.empty()) return 0;
  const auto nth = lengths.begin() + (std::ssize(lengths) - 1) * 9 / 10;
  std::ranges::nth_element(lengths, nth);
  return *nth;
}

/// For each row, whether the player was put there rather than moved there: a lone leap, far beyond their usual speed.
std::vector<bool> teleports_of(const std::vector<Whereabouts>& places) {
  std::vector<double> moves(places.size() + 1);
  for (std::size_t i = 1; i < places.size(); ++i) moves[i] = std::abs(places[i] - places[i - 1]);
  const double brisk = brisk_length(moves);
  std::vector<bool> teleports(places.size());
  for (std::size_t i = 1; i < places.size(); ++i) {
    teleports[i] = moves[i] > teleport_over_brisk * brisk &&
                   !(moves[i] < teleport_over_neighbours * std::fmax(moves[i - 1], moves[i + 1]));
  }
  return teleports;
}

/// From one look to the next.
struct Stride {
  std::size_t end = 0;  ///< An index into the track.
  Whereabouts way;      ///< Unknown, or 0, if it says nothing of the velocity.
};

std::vector<Stride> strides_of(const Track& track, const std::vector<Whereabouts>& places) {
  const std::vector<bool> teleports = teleports_of(places);
  const double period = std::max(1.0, track.schema.fps / looks_per_second);  // In frames.
  const auto time_of = [&](std::size_t i) {
    return track.schema.turn_based() ? static_cast<double>(i)
                                     : static_cast<double>(track.numbers[i]) - static_cast<double>(track.numbers[0]);
  };
  std::vector<Stride> strides;
  std::size_t last = 0;
  double due = period;
  for (std::size_t i = 1; i < track.size(); ++i) {
    const bool broken = teleports[i] || time_of(i) > std::ceil(due) + period / 2;
    if (!broken && time_of(i) < due) continue;
    strides.push_back({i, broken ? Whereabouts() : places[i] - places[last]});
    due = (broken ? time_of(i) : due) + period;
    last = i;
  }
  return strides;
}

void count_angle(AngleCounts& counts, double degrees) {
  if (!std::isfinite(degrees)) return;
  // A diagonal is on the edge of two bins. The margin sends it outward on both sides, whatever the rounding.
  const auto steps = std::lround(std::remainder(degrees, 360) / 18 * (1 + 1e-9));
  ++counts[static_cast<std::size_t>(steps + 29) % angle_bins];
}

}  // namespace

Movement& Movement::operator+=(const Movement& other) {
  for (std::size_t bin = 0; bin < angle_bins; ++bin) {
    direction_change[bin] += other.direction_change[bin];
    facing_offset[bin] += other.facing_offset[bin];
  }
  return *this;
}

Movement movement_of(const Track& track) {
  const auto x = find_attribute(track.schema, track.schema.pose.x);
  const auto y = find_attribute(track.schema, track.schema.pose.y);
  const auto facing = find_attribute(track.schema, track.schema.pose.facing);
  if (!x || !y) return {};
  std::vector<Whereabouts> places(track.size());
  for (std::size_t i = 0; i < track.size(); ++i) places[i] = {track.situation(i)[*x], track.situation(i)[*y]};
  const std::vector<Stride> strides = strides_of(track, places);
  std::vector<double> lengths(strides.size());
  std::ranges::transform(strides, lengths.begin(), [](const Stride& stride) { return std::abs(stride.way); });
  const double still = still_under_brisk * brisk_length(lengths);

  Movement movement;
  double previous = unknown;
  for (const auto& [end, way] : strides) {
    const double direction = std::abs(way) > still ? std::arg(way) / std::numbers::pi * 180 : unknown;
    count_angle(movement.direction_change, direction - previous);
    if (facing) count_angle(movement.facing_offset, direction - track.situation(end)[*facing]);
    previous = direction;
  }
  return movement;
}

}  // namespace understudy
