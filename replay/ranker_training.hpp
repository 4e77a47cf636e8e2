#pragma once

#include "base/callbacks.hpp"
#include "capture/acting_graph.hpp"
#include "replay/ranker.hpp"

namespace understudy {

/// Fits a ranker to the graph's cases, of which there is at least one; learned weights play no part. It runs on the
/// calling thread, and the same graph always gives the same ranker. docs/clones.md has the method.
Ranker train_ranker(const ActingGraph& graph, const Progress& progress = {});

}  // namespace understudy
