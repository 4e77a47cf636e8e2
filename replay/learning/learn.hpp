#pragma once

#include <optional>
#include <vector>

#include "base/callbacks.hpp"
#include "replay/clone_file.hpp"

namespace understudy {

/// Builds the graph of these tracks, of which there is at least one, and its chain: the designer's in `chain_file`,
/// with whatever that leaves out derived. The result does not depend on the order of the matches.
/// Throws Error if the tracks are of different games.
CloneFile learn_clone(std::vector<Source> sources, const std::optional<fs::path>& chain_file = {},
                      const Progress& progress = {});

}  // namespace understudy
