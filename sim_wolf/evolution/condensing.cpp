#include "sim_wolf/evolution/condensing.hpp"

#include <algorithm>
#include <array>

namespace understudy::wolf {

Behaviour condense_by_mean(std::span<const Behaviour> genes) {
  std::array<std::size_t, 4> counts{};
  std::size_t sum = 0;
  for (const Behaviour gene : genes) {
    ++counts[static_cast<std::size_t>(gene)];
    sum += static_cast<std::size_t>(gene);
  }
  const auto mode = static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
  const bool down = std::ranges::count(counts, counts[mode]) > 1 || mode * genes.size() < sum;
  return static_cast<Behaviour>((sum + (down ? 0 : genes.size() - 1)) / genes.size());
}

}  // namespace understudy::wolf
