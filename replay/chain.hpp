#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/feature.hpp"
#include "replay/ranker.hpp"

namespace understudy {

/// How close a case must be in one feature. With neither a deviation nor edges it must be equal. Unknown matches only
/// unknown.
struct Tolerance {
  Feature feature;
  double deviation = 0;       ///< The most by which the two may differ.
  std::vector<double> edges;  ///< Or: rising values at which a new bin starts. The two must share a bin.

  bool operator==(const Tolerance&) const = default;
};

/// One step of relaxed matching. It ignores the features that it has no tolerance for.
struct Level {
  std::vector<Tolerance> tolerances;
  double prior_weight = 0;  ///< In cases. 0: any match here overrides the looser levels.

  bool operator==(const Level&) const = default;
};

/// Strictest first. After the last comes an unwritten one that matches everything, so there is always an answer.
struct Levels {
  std::vector<Level> levels;
  bool derived = true;  ///< From the cases, as opposed to written by a designer.

  bool operator==(const Levels&) const = default;
};

struct Chain {
  static constexpr std::size_t most_levels = 64;
  static constexpr std::size_t most_edges = 1024;

  Levels action;  ///< What to do.
  Levels timing;  ///< Whether to start something now.
  /// Whether a ranker chooses among what the action levels admit. It then also says when to act, unless there are
  /// timing levels.
  bool ranked = false;
  Ranker ranker;  ///< Derived. Empty unless `ranked`.

  /// Compares what a designer could write, so not the ranker's numbers.
  bool operator==(const Chain& other) const {
    return action == other.action && timing == other.timing && ranked == other.ranked;
  }
};

FeatureSet features_of(const Chain& chain);

/// Throws Error, naming the feature, if the tolerance makes no sense in the schema.
void validate(const Tolerance& tolerance, const Schema& schema);

/// The names of the features that the levels use, those that matter down to the loosest level first.
std::vector<std::string> feature_names(const Levels& levels, const Schema& schema);

std::string pack_chain(const Chain& chain);
/// Throws Error if the bytes are not a chain for this schema.
Chain unpack_chain(std::string_view bytes, const Schema& schema);

}  // namespace understudy
