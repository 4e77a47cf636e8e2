#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replay/ranker_input.hpp"

namespace understudy {

/// Factors on the ranker's odds, looked up by the bins of a few features.
struct CorrectionTable {
  static constexpr std::size_t most_inputs = 3;
  static constexpr float widest_factor = 1000;  ///< Either way, so that nothing becomes impossible.

  std::vector<std::uint8_t> inputs;  ///< Places in Corrections::inputs. The last one's bin varies fastest.
  std::vector<float> factors;        ///< For each cell, one for starting at all, or one for each action.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(inputs, factors);
  }
};

/// What the cases show and the ranker's smooth fit misses: a hold that never ends so soon, or a step that is
/// never taken to that side.
struct Corrections {
  static constexpr std::size_t most_inputs = 32;
  static constexpr std::size_t most_tables = 24;   ///< Of each kind.
  static constexpr std::size_t most_watched = 12;  ///< Of the inputs, those that need past values.

  std::vector<RankerInput> inputs;
  std::vector<CorrectionTable> timing;
  std::vector<CorrectionTable> choice;

  /// The factor on the odds that something starts. The i-th input is values[places[i]].
  double of_starting(std::span<const double> values, std::span<const std::uint16_t> places) const;
  /// Multiplies each action's odds by its factors.
  void correct_choice(std::span<const double> values, std::span<const std::uint16_t> places,
                      std::span<double> odds) const;
};

std::string pack_corrections(const Corrections& corrections);
/// Throws Error if the bytes are not corrections for this schema.
Corrections unpack_corrections(std::string_view bytes, const Schema& schema);

}  // namespace understudy
