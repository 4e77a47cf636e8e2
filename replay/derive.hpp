#pragma once

#include "base/callbacks.hpp"
#include "capture/acting_graph.hpp"
#include "replay/chain.hpp"

namespace understudy {

/// Fills in the parts of `chain` that are marked `derived`. Starting from no feature, it adds, level by level, the
/// feature and bins that most lower the log-loss of play set aside. Under a designer's action levels, timing sees only
/// the attributes that those see. No chance is involved.
Chain derive_chain(const ActingGraph& graph, Chain chain = {}, const Progress& progress = {});

}  // namespace understudy
