#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

#include "base/hash.hpp"

namespace understudy {

/// SplitMix64 with the project's own distributions, as those of <random> differ between standard libraries.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed = 0) : state_(seed) {}

  constexpr std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }

  /// 0 to `count` - 1. `count` is from 1 to 2^32.
  constexpr std::size_t below(std::size_t count) { return static_cast<std::size_t>((next() >> 32) * count >> 32); }

  /// `low` to `high`, both included.
  constexpr int between(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
  }

  /// True `times` in `out_of`.
  constexpr bool chance(int times, int out_of) { return between(0, out_of - 1) < times; }

  /// From 0 up to, but not including, 1.
  constexpr double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class Range>
  constexpr void shuffle(Range& items) {
    for (std::size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

  /// All of the generator, for state hashes.
  constexpr std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

/// The seed of the `index`th independent stream under `seed`: one for each match, seat or thread-sized job.
constexpr std::uint64_t child_seed(std::uint64_t seed, std::uint64_t index) {
  return Hasher().add(seed).add(index).value();
}

}  // namespace understudy
