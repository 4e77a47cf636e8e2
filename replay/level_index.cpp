#include "replay/level_index.hpp"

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

}  // namespace

LevelIndex::LevelIndex(const Level& level, const FeatureSet& features, std::span<const Precedent> precedents,
                       std::span<const double> values, bool keep_cases)
    : prior_weight_(level.prior_weight) {
  for (const Tolerance& tolerance : level.tolerances) {
    (tolerance.deviation > 0 ? loose_ : strict_)
        .push_back({features.index_of(tolerance.feature), tolerance.deviation * rounding_slack, tolerance.edges});
  }
  const auto values_of = [&](std::size_t precedent) {
    return values.subspan(precedent * features.size(), features.size());
  };
  std::vector<Keyed> sorted(precedents.size());
  for (std::uint32_t i = 0; i < sorted.size(); ++i) sorted[i] = {key_of(values_of(i)), i, precedents[i].answer};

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

  for (std::uint32_t i = 0; i < sorted.size(); ++i) {
    const Keyed& item = sorted[i];
    if (i == 0 || item.key != sorted[i - 1].key) {
      keys_.push_back(item.key);
      key_starts_.push_back(static_cast<std::uint32_t>(groups_.size()));
    }
    if (i == 0 || std::is_neq(compare(sorted[i - 1], item))) {
      groups_.push_back({.first = i, .answer = item.answer});
      for (const Probe& probe : loose_) loose_values_.push_back(values_of(item.precedent)[probe.index]);
    }
    groups_.back().weight += precedents[item.precedent].weight;
    if (keep_cases) cases_.push_back(precedents[item.precedent].case_index);
  }
  key_starts_.push_back(static_cast<std::uint32_t>(groups_.size()));
  groups_.push_back({.first = static_cast<std::uint32_t>(sorted.size())});
}

std::span<const LevelIndex::Group> LevelIndex::candidates(std::span<const double> values) const {
  const std::uint64_t key = key_of(values);
  const std::size_t place = std::ranges::lower_bound(keys_, key) - keys_.begin();
  if (place == keys_.size() || keys_[place] != key) return {};
  const Group* begin = groups_.data() + key_starts_[place];
  const Group* end = groups_.data() + key_starts_[place + 1];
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

void LevelIndex::reweigh(std::span<const double> weights) {
  for (Group& group : std::span(groups_).first(groups_.size() - 1)) {
    group.weight = 0;
    for (const std::uint32_t member : cases(group)) group.weight += weights[member];
  }
}

std::uint64_t LevelIndex::key_of(std::span<const double> values) const {
  Hasher hasher;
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
