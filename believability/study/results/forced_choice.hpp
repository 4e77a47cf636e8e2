#pragma once

#include <span>

#include "believability/study/votes.hpp"

// Files that give a pair two rows: one for the clip of the `reference` kind, and one for the other.
namespace understudy::results {

/// Whether answers about the two sides are opposite far more regularly than answers given one by one could be.
/// `votes` are in the file's order. Judges who are always right show nothing either way.
bool looks_like_forced_choice(std::span<const Vote> votes, Kind reference);

/// Null if the rows of the reference kind only repeat the others, turned round. Otherwise the first vote of a judge,
/// or of a pair that `other_clip` names, for which that does not hold.
const Vote* first_unmirrored(std::span<const Vote> votes, Kind reference);

}  // namespace understudy::results
