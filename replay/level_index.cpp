#include "replay/level_index.hpp"

#include <algorithm>
#include <bit>
#include <compare>

#include "base/hash.hpp"

namespace understudy {
namespace {

/// So that 0.8 is within 0.1 of 0.7, as the designer meant.
constexpr double rounding_slack = 1 + 1e-9;

struct Keyed {
  std::uint64_t key = 0;
  std::uint32_t precedent = 0;
  std::uint16_t answer = 0;
};

/// Whether whatever matches `level` has one key in `looser`.
bool extends(const Level& level, const Level& looser) {
  return std::ranges::all_of(looser.tolerances, [&](const Tolerance& wide) {
    const auto narrow = std::ranges::find(level.tolerances, wide.feature, &Tolerance::feature);
    return narrow != level.tolerances.end() &&
           (*narrow == wide || (!wide.edges.empty() && std::ranges::includes(narrow->edges, wide.edges)));
  });
}

}  // namespace

LevelIndex::LevelIndex(const Level& level, const Level& looser, const FeatureSet& features,
                       std::span<const Precedent> precedents, std::span<const double> values,
                       std::span<std::uint64_t> keys, bool keep_cases)
    : prior_weight_(level.prior_weight), extends_looser_(extends(level, looser)) {
  for (const Tolerance& tolerance : level.tolerances) {
    const Probe probe{features.index_of(tolerance.feature), tolerance.deviation * rounding_slack, tolerance.edges};
    if (tolerance.deviation > 0) {
      loose_.push_back(probe);
    } else if (!extends_looser_ || std::ranges::count(looser.tolerances, tolerance) == 0) {
      strict_.push_back(probe);
    }
  }
  const auto values_of = [&](std::size_t precedent) {
    return values.subspan(precedent * features.size(), features.size());
  };
  std::vector<Keyed> sorted(precedents.size());
  for (std::uint32_t i = 0; i < sorted.size(); ++i) {
    keys[i] = key_of(values_of(i), keys[i]);
    sorted[i] = {keys[i], i, precedents[i].answer};
  }

  const auto compare = [&](const Keyed& a, const Keyed& b) -> std::weak_ordering {
    if (a.key != b.key) return a.key <=> b.key;
    for (const Probe& probe : loose_) {
      // One key never mixes unknown with known.
      const double first = values_of(a.precedent)[probe.index];
      const double second = values_of(b.precedent)[probe.index];
      if (first < second) return std::weak_ordering::less;
      if (first > second) return std::weak_ordering::greater;
    }
    return a.answer <=> b.answer;
  };
  std::ranges::stable_sort(sorted, [&](const Keyed& a, const Keyed& b) { return std::is_lt(compare(a, b)); });

  std::vector<Slot> runs;
  for (std::uint32_t i = 0; i < sorted.size(); ++i) {
    const Keyed& item = sorted[i];
    if (i == 0 || item.key != sorted[i - 1].key) runs.push_back({item.key, static_cast<std::uint32_t>(groups_.size())});
    if (i == 0 || std::is_neq(compare(sorted[i - 1], item))) {
      groups_.push_back({.first = i, .answer = item.answer});
      runs.back().end = static_cast<std::uint32_t>(groups_.size());
      for (const Probe& probe : loose_) loose_values_.push_back(values_of(item.precedent)[probe.index]);
    }
    if (keep_cases) cases_.push_back(precedents[item.precedent].case_index);
  }
  groups_.push_back({.first = static_cast<std::uint32_t>(sorted.size())});
  slots_.resize(std::bit_ceil(runs.size() * 3 / 2 + 1));
  for (const Slot& run : runs) slots_[slot_of(run.key)] = run;
}

std::span<const LevelIndex::Group> LevelIndex::candidates(std::uint64_t key, std::span<const double> values) const {
  const Slot& slot = slots_[slot_of(key)];
  const Group* begin = groups_.data() + slot.begin;
  const Group* end = groups_.data() + slot.end;
  if (!loose_.empty()) {
    const Probe& probe = loose_.front();
    const auto offset = [&](const Group& group) {
      return loose_values_[(&group - groups_.data()) * loose_.size()] - values[probe.index];
    };
    begin = std::partition_point(begin, end, [&](const Group& group) { return offset(group) < -probe.deviation; });
    end = std::partition_point(begin, end, [&](const Group& group) { return !(offset(group) > probe.deviation); });
  }
  return {begin, end};
}

std::uint32_t LevelIndex::pick(const Group& group, double weight) const {
  const std::uint32_t last = group.count() - 1;
  if (running_weights_.empty()) return cases_[group.first + static_cast<std::uint32_t>(std::min<double>(weight, last))];
  const auto running = std::span(running_weights_).subspan(group.first, last);
  return cases_[group.first + (std::ranges::upper_bound(running, weight) - running.begin())];
}

void LevelIndex::reweigh(std::span<const double> weights) {
  const bool all_one = std::ranges::all_of(weights, [](double weight) { return weight == 1; });
  running_weights_.resize(all_one ? 0 : cases_.size());
  for (Group& group : std::span(groups_).first(groups_.size() - 1)) {
    group.weight = all_one ? group.count() : 0;
    for (std::size_t i = group.first; !all_one && i < group.first + group.count(); ++i)
      running_weights_[i] = group.weight += weights[cases_[i]];
  }
}

std::size_t LevelIndex::slot_of(std::uint64_t key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = key & mask;
  while (slots_[place].end != 0 && slots_[place].key != key) place = (place + 1) & mask;
  return place;
}

std::uint64_t LevelIndex::key_of(std::span<const double> values, std::uint64_t looser_key) const {
  Hasher hasher;
  if (extends_looser_) hasher.add(looser_key);
  for (const Probe& probe : strict_) {
    const double value = values[probe.index];
    if (is_unknown(value)) {
      hasher.add(-1);
    } else if (probe.edges.empty()) {
      hasher.add(std::bit_cast<std::uint64_t>(value + 0.0));
    } else {
      hasher.add(std::ranges::upper_bound(probe.edges, value) - probe.edges.begin());
    }
  }
  for (const Probe& probe : loose_) hasher.add(is_unknown(values[probe.index]));
  return hasher.value();
}

}  // namespace understudy
