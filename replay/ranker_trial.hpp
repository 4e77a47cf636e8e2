#pragma once

#include "capture/acting_graph.hpp"
#include "replay/chain.hpp"

namespace understudy {

/// How much say the levels deserve beside the ranker, from 0 to 1. It sets a quarter of the cases aside, trains a
/// ranker on the rest, and finds the say under which the two foresee them best.
float try_levels_say(const ActingGraph& graph, const Levels& levels);

}  // namespace understudy
