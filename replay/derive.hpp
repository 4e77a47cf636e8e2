#pragma once

#include "base/callbacks.hpp"
#include "capture/acting_graph.hpp"
#include "replay/chain.hpp"

namespace understudy {

/// Fills in the parts of `chain` that are marked `derived`. Starting from no feature, it adds, level by level, the
/// feature and bins that most lower the log-loss of play set aside. Under a designer's action levels, timing sees only
/// the attributes that those see. It trains a ranker if the action levels are
/// derived and there are cases enough, or if a designer's chain asks for one. The same graph gives the same result.
Chain derive_chain(const ActingGraph& graph, Chain chain = {}, const Progress& progress = {});

}  // namespace understudy
