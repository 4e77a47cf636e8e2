#pragma once

#include "base/files.hpp"
#include "capture/acting_graph.hpp"
#include "replay/chain.hpp"

namespace understudy {

/// All that a `.graph` file holds.
struct CloneFile {
  ActingGraph graph;
  Chain chain;
};

void save_clone(const CloneFile& clone, const fs::path& path);

/// Derives the chain if the file has none. Throws Error if the file is not a graph, is damaged or is too new.
CloneFile load_clone(InputFile input);
inline CloneFile load_clone(const fs::path& path) { return load_clone(InputFile(path)); }

}  // namespace understudy
