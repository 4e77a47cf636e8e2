#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replay/corrections.hpp"

namespace understudy {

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
  Corrections corrections;  ///< Stored apart, as a ranker may have none.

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
