#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "replay/chain.hpp"
#include "replay/precedent.hpp"

namespace understudy {

/// Finds the precedents that match at one level. Features that must be equal or share a bin are hashed into a key;
/// among those with the key, the first feature that may deviate is searched and any others are compared.
class LevelIndex {
 public:
  /// Precedents that this level cannot tell apart and that gave one answer.
  struct Group {
    double weight = 0;
    std::uint32_t first = 0;  ///< In cases_.
    std::uint16_t answer = 0;
  };

  /// `values` is from values_at(). Without `keep_cases`, cases() is not allowed.
  LevelIndex(const Level& level, const FeatureSet& features, std::span<const Precedent> precedents,
             std::span<const double> values, bool keep_cases);

  double prior_weight() const { return prior_weight_; }
  /// The groups that may match. Those that do pass within_deviations().
  std::span<const Group> candidates(std::span<const double> values) const;
  bool within_deviations(const Group& group, std::span<const double> values) const {
    const double* own = loose_values_.data() + (&group - groups_.data()) * loose_.size();
    for (const Probe& probe : loose_) {
      if (std::abs(*own++ - values[probe.index]) > probe.deviation) return false;
    }
    return true;
  }
  std::span<const std::uint32_t> cases(const Group& group) const {
    return std::span(cases_).subspan(group.first, (&group + 1)->first - group.first);
  }
  /// Takes one weight for each case of the graph. Needs `keep_cases`.
  void reweigh(std::span<const double> weights);

 private:
  struct Probe {
    std::size_t index = 0;  ///< In the FeatureSet.
    double deviation = 0;
    std::vector<double> edges;
  };

  std::uint64_t key_of(std::span<const double> values) const;

  double prior_weight_;
  std::vector<Probe> strict_;
  std::vector<Probe> loose_;
  std::vector<std::uint64_t> keys_;        ///< Rising.
  std::vector<std::uint32_t> key_starts_;  ///< In groups_, with one more for the end.
  std::vector<Group> groups_;              ///< With one more for the end.
  std::vector<double> loose_values_;       ///< Group after group.
  std::vector<std::uint32_t> cases_;
};

}  // namespace understudy
