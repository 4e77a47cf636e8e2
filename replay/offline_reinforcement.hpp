#pragma once

#include <cstdint>
#include <vector>

#include "replay/case_index.hpp"
#include "replay/reinforcement.hpp"

namespace understudy {

/// The trail of a track that the clone did not play. Each sample is credited to a case that the clone might have drawn
/// there for the same action; it has no_case if the clone would hardly ever have done that. Throws Error if the track
/// is of another game.
Trail retrace(const CaseIndex& index, Track track, std::uint64_t seed);

/// Reweighs the graph by the rewards in recorded play: trails_of() the graph itself, or from retrace().
/// Throws Error if they hold no reward.
void reinforce_offline(ActingGraph& graph, std::span<const Trail> trails, const ReinforcementSettings& settings);

}  // namespace understudy
