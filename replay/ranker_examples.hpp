#pragma once

#include <cstdint>
#include <vector>

#include "capture/acting_graph.hpp"
#include "replay/ranker.hpp"

namespace understudy {

/// The frames of a graph as the ranker learns from them: binned features, and what the trainer did.
struct RankerExamples {
  static constexpr std::uint16_t none = 0xffff;

  struct Example {
    /// An action, or their number for going on. `none`: something started, but the graph no longer has that case.
    std::uint16_t answer = none;
    std::uint16_t barred = none;  ///< An answer that was not possible here.
  };

  /// Of a large graph it keeps a sample of the frames in which nothing started.
  explicit RankerExamples(const ActingGraph& graph);

  /// Keeps just these of `inputs`, given in rising order.
  void keep_inputs(std::span<const std::size_t> kept);
  std::span<const std::uint8_t> bins_of(std::size_t example) const {
    return std::span(bins).subspan(example * inputs.size(), inputs.size());
  }

  std::vector<RankerInput> inputs;  ///< Every feature that varies.
  std::vector<Example> examples;
  std::vector<std::uint8_t> bins;     ///< Example after example.
  std::vector<std::uint32_t> starts;  ///< The examples in which something started.
  std::vector<std::uint32_t> holds;   ///< The others.
  double holds_in_all = 0;            ///< Before sampling.
  std::vector<double> cases;          ///< Of each action.
};

}  // namespace understudy
