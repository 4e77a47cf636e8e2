#include "believability/style/measure.hpp"

#include <algorithm>
#include <cmath>

namespace understudy {
namespace {

/// Below this a difference is rounding, and equal styles must not be told apart by it.
constexpr double rounding_error = 1e-13;

double total_of(std::span<const Occurrence> counts) {
  std::uint64_t total = 0;
  for (const Occurrence& count : counts) total += count.times;
  return static_cast<double>(total);
}

void add_part(Style& style, Measure measure, std::span<const Occurrence> counts, double all) {
  const double total = total_of(counts);
  Style::Part part;
  if (total > (measure == Measure::situation ? 1 : 0)) {
    for (const Occurrence& count : counts) {
      const auto times = static_cast<double>(count.times);
      const double share = times / total;
      style.shares.push_back({count.index, share, measure == Measure::jensen_shannon ? -share * std::log2(share) : 0});
      part.square += share * share;
      if (times > 1) part.repeat += share * (times - 1) / (total - 1);
    }
    part.weight = total / all;
  }
  part.end = style.shares.size();
  style.parts.push_back(part);
}

}  // namespace

std::string_view name_of(Measure measure) {
  constexpr std::array names{"cosine", "dot", "jensen-shannon", "situation"};
  return names.at(static_cast<std::size_t>(measure));
}

Style style_of(const Profiles& profiles, Measure measure, const Occurrences& counts) {
  Style style;
  const double all = total_of(counts);
  if (measure != Measure::situation) {
    add_part(style, measure, counts, all);
    return style;
  }
  const std::size_t actions = profiles.actions.size();
  const std::size_t situations = profiles.situations.size();
  Occurrences anywhere(actions);
  auto end = counts.begin();
  for (std::size_t situation = 0; situation < situations; ++situation) {
    const auto begin = end;
    for (; end != counts.end() && end->index / actions == situation; ++end) {
      Occurrence& sum = anywhere[end->index % actions];
      sum = {situations * actions + end->index % actions, sum.times + end->times};
    }
    add_part(style, measure, {begin, end}, all);
  }
  std::erase(anywhere, Occurrence{});
  add_part(style, measure, anywhere, all);
  for (std::size_t i = 0; i < style.parts.size(); ++i) style.parts[i].gain = 1 / profiles.predictability[i];
  return style;
}

StyleComparer::StyleComparer(Measure measure, const Style& style)
    : measure_(measure), style_(style), by_index_(style.shares.empty() ? 0 : style.shares.back().index + 1) {
  for (const Style::Share& share : style.shares) by_index_[share.index] = share;
}

double StyleComparer::product(const Style& other, std::size_t begin, std::size_t end) const {
  double sum = 0;
  for (std::size_t i = begin; i < end && other.shares[i].index < by_index_.size(); ++i) {
    sum += by_index_[other.shares[i].index].value * other.shares[i].value;
  }
  return sum;
}

/// Terms that only one side has cancel out of 1 less the divergence.
double StyleComparer::jensen_shannon(const Style& other) const {
  double sum = 0;
  for (const Style::Share& theirs : other.shares) {
    if (theirs.index >= by_index_.size()) break;
    const Style::Share& ours = by_index_[theirs.index];
    if (ours.value == 0) continue;
    const double both = ours.value + theirs.value;
    sum += both * std::log2(both) + (ours.entropy + theirs.entropy);
  }
  return sum / 2;
}

double StyleComparer::morisita(const Style& other) const {
  double agreement = 0;
  double squares = 0;
  double repeats = 0;
  double overlap = 0;
  std::size_t begin = 0;
  for (std::size_t i = 0; i < other.parts.size(); ++i) {
    const Style::Part& theirs = other.parts[i];
    const double weight =
        i + 1 < other.parts.size() ? std::min(style_.parts[i].weight, theirs.weight) : least_overlap - overlap;
    if (weight > 0) {
      agreement += weight * theirs.gain * 2 * product(other, begin, theirs.end);
      squares += weight * theirs.gain * (style_.parts[i].square + theirs.square);
      repeats += weight * theirs.gain * (style_.parts[i].repeat + theirs.repeat);
      overlap += weight;
    }
    begin = theirs.end;
  }
  if (agreement == 0) return 0;
  // Chance can take the corrected index past 1. Cutting it off there would tie the smallest samples with everybody, so
  // it is folded back, but not below the uncorrected index, which is 1 for identical play.
  return std::clamp(agreement / squares, std::min(agreement, repeats) / std::max(agreement, repeats), 1.0);
}

double StyleComparer::similarity(const Style& other) const {
  if (measure_ == Measure::situation) return morisita(other);
  if (measure_ == Measure::jensen_shannon) return std::clamp(jensen_shannon(other), 0.0, 1.0);
  const double dot = product(other, 0, other.shares.size());
  return measure_ == Measure::dot ? dot
                                  : std::min(1.0, dot / std::sqrt(style_.parts[0].square * other.parts[0].square));
}

double distance_from(Measure measure, double similarity, const Style& a, const Style& b) {
  const double gap = measure == Measure::dot ? a.parts[0].square + b.parts[0].square - 2 * similarity : 1 - similarity;
  if (gap < rounding_error) return 0;
  return measure == Measure::dot || measure == Measure::jensen_shannon ? std::sqrt(gap) : gap;
}

double overlap_of(const Style& a, const Style& b) {
  double overlap = 0;
  for (std::size_t i = 0; i + 1 < a.parts.size(); ++i) overlap += std::min(a.parts[i].weight, b.parts[i].weight);
  return std::min(overlap, 1.0);
}

}  // namespace understudy
