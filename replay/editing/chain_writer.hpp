#pragma once

#include <string>

#include "replay/chain.hpp"

namespace understudy {

/// The chain as TOML from which read_chain() makes one that plays the same on the same graph. A ranker is only asked
/// for, and is trained anew.
std::string chain_toml(const Chain& chain, const Schema& schema);

}  // namespace understudy
