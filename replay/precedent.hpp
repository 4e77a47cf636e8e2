#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "capture/acting_graph.hpp"
#include "replay/feature.hpp"

namespace understudy {

/// A frame at which a trainer met one of the clone's two questions, and their answer.
struct Precedent {
  std::uint32_t case_index = 0;  ///< The case that started there or, for timing, that was under way.
  std::uint32_t frame = 0;       ///< An index into the track of that case's source.
  std::uint16_t answer = 0;      ///< An action or, for timing, 1 if a new one started.
};

/// What to do: one for each case. Both lists are in the order of play within each source.
std::vector<Precedent> action_precedents(const ActingGraph& graph);
/// Whether to start something: one for each frame that follows a frame of a case. None in a turn-based game.
std::vector<Precedent> timing_precedents(const ActingGraph& graph);

/// For each action, whether it may follow itself: if a trainer ever started it again while holding it, in a turn-based
/// game, or if it is the only one.
std::vector<bool> repeatable_actions(const ActingGraph& graph);

/// The features' values at each precedent, one precedent after another.
std::vector<double> values_at(const ActingGraph& graph, std::span<const Precedent> precedents,
                              const FeatureSet& features);

}  // namespace understudy
