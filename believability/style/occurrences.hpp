#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace understudy {

/// How often one of a list of things was done.
struct Occurrence {
  std::size_t index = 0;  ///< Into that list.
  std::uint64_t times = 0;

  auto operator<=>(const Occurrence&) const = default;
};

/// By rising index, without zeros.
using Occurrences = std::vector<Occurrence>;

/// Adds lists up, in time that follows their lengths and not the number of things.
class OccurrenceSum {
 public:
  void add(const Occurrences& counts, std::uint64_t weight = 1);
  /// Returns the sum, and starts again.
  Occurrences take();

 private:
  std::vector<std::uint64_t> times_;
  std::vector<std::size_t> used_;
};

}  // namespace understudy
