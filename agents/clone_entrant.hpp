#pragma once

#include <string>

#include "agents/agent.hpp"
#include "replay/clone_file.hpp"

namespace understudy {

/// Seats the clone under `name`. Throws Error, naming the difference, if it was not learned in the schema `seat`.
Entrant clone_entrant(const CloneFile& clone, const Schema& seat, std::string name);

}  // namespace understudy
