#include "believability/style/occurrences.hpp"

#include <algorithm>
#include <utility>

namespace understudy {

void OccurrenceSum::add(const Occurrences& counts, std::uint64_t weight) {
  if (counts.empty() || weight == 0) return;
  times_.resize(std::max(times_.size(), counts.back().index + 1));
  for (const auto& [index, times] : counts) {
    if (times_[index] == 0) used_.push_back(index);
    times_[index] += times * weight;
  }
}

Occurrences OccurrenceSum::take() {
  std::ranges::sort(used_);
  Occurrences sum;
  sum.reserve(used_.size());
  for (const std::size_t index : used_) sum.push_back({index, std::exchange(times_[index], 0)});
  used_.clear();
  return sum;
}

}  // namespace understudy
