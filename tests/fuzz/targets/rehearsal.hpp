#pragma once

#include "replay/clone_file.hpp"

namespace understudy::fuzz {

/// Compiles the index and lets a clone act, in recorded situations and in odd ones, checking what a game relies on.
/// Throws Error if the graph has no case.
void rehearse(const CloneFile& file);

}  // namespace understudy::fuzz
