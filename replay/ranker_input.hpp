#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "replay/feature.hpp"

namespace understudy {

/// How the ranker sorts one feature's values into bins. Bin 0 is for unknown.
class RankerInput {
 public:
  static constexpr std::size_t most_edges = 24;
  static constexpr std::size_t single_holds = 10;     ///< Up to this, each value of @held has a bin to itself.
  static constexpr std::size_t most_categories = 62;  ///< With a bin of their own. The rest share one.

  RankerInput() = default;
  /// Fits the bins to these values of the feature.
  RankerInput(Feature feature, const Schema& schema, std::vector<double> values);

  Feature feature() const { return feature_; }
  /// Whether its bins are ranges, so that neighbours are alike.
  bool is_ordered() const { return bin_of_category_.empty(); }
  std::size_t bins() const { return bins_; }
  std::size_t bin(double value) const {
    if (is_unknown(value)) return 0;
    if (!is_ordered()) {
      const bool listed = value >= 0 && value < static_cast<double>(bin_of_category_.size());
      return listed ? bin_of_category_[static_cast<std::size_t>(value)] : 1;
    }
    int below = 1;
    for (const float edge : edges_) below += edge <= static_cast<float>(value) ? 1 : 0;
    return below;
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(feature_.type, feature_.attribute, bins_, bin_of_category_, edges_);
  }
  /// Whether a loaded one can give no bin beyond bins().
  bool is_sound() const;

 private:
  Feature feature_;
  std::uint8_t bins_ = 2;
  std::vector<std::uint8_t> bin_of_category_;
  std::array<float, most_edges> edges_{};  ///< Rising, and then NaN.
};

/// Whether loaded inputs are all sound, and features of this schema.
bool are_sound(std::span<const RankerInput> inputs, const Schema& schema);

}  // namespace understudy
