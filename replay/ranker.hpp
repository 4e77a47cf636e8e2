#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replay/feature.hpp"

namespace understudy {

/// How the ranker sorts one feature's values into bins. Bin 0 is for unknown.
class RankerInput {
 public:
  static constexpr std::size_t most_edges = 24;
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

/// A small network that says how likely the trainer was to start each action in a frame, or to go on. Its answers are
/// the schema's actions and then going on.
struct Ranker {
  static constexpr std::size_t most_inputs = 28;
  static constexpr int width = 64;
  /// Answers are stored in blocks of this many, so that they fill whole vector registers.
  static constexpr int block = 8;
  using Logits = std::array<float, limits::actions + block>;

  std::vector<RankerInput> inputs;
  std::vector<float> table;   ///< `width` numbers for each bin of each input, and then the bias.
  std::vector<float> hidden;  ///< `width` for each unit of the first layer, and then the bias.
  std::vector<float> output;  ///< padded(actions) for each unit of the second layer, and then the bias.
  /// What the levels count for beside it, above 0 and up to 1. It keeps a rare case from being ranked away.
  float levels_say = 0.01F;

  bool empty() const { return output.empty(); }
  static constexpr std::size_t padded(std::size_t actions) { return (actions / block + 1) * block; }

  /// Writes each answer's log-odds. The i-th input is values[places[i]].
  void rank(std::span<const double> values, std::span<const std::uint16_t> places, Logits& logits) const;
};

/// Turns logits, a whole number of blocks, into odds in place: the largest becomes 1.
void to_odds(std::span<float> logits);

std::string pack_ranker(const Ranker& ranker);
/// Throws Error if the bytes are not a ranker for this schema.
Ranker unpack_ranker(std::string_view bytes, const Schema& schema);

}  // namespace understudy
