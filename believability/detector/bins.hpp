#pragma once

#include <cstdint>
#include <vector>

#include "believability/detector/corpus.hpp"

namespace understudy {

/// Sorts one attribute's values into a few bins.
class AttributeBins {
 public:
  /// The bins' edges are drawn from `passages`.
  AttributeBins(const Corpus& corpus, std::span<const Passage> passages, std::size_t attribute);

  /// It is a category, or a number with few values, so that any change in it is an event.
  bool is_discrete() const { return is_discrete_; }

  /// Stands for the attribute and the value's bin, whatever their order in the schema.
  std::uint64_t key(float value) const {
    if (std::isnan(value)) return keys_.back();
    if (is_category_) return keys_[static_cast<std::size_t>(value)];
    std::size_t bin = 0;
    for (const float edge : edges_) bin += value >= edge ? 1 : 0;
    return keys_[bin];
  }

 private:
  bool is_category_ = false;
  bool is_discrete_ = true;
  std::vector<float> edges_;         ///< Of a number: the least value of each bin but the first.
  std::vector<std::uint64_t> keys_;  ///< For each bin, and last for an unknown value.
};

}  // namespace understudy
