#pragma once

#include <string>
#include <vector>

#include "agents/agent.hpp"
#include "replay/clone_file.hpp"

namespace understudy {

/// Throws Error, naming the difference, unless a graph of the schema `learned` can play in the seat.
void check_fits(const Schema& learned, const Schema& seat);

/// The names of the players that the graph learned from, each once, in order.
std::vector<std::string> trainers_of(const ActingGraph& graph);

/// Seats the clone under `name`. Throws Error, naming the difference, if it was not learned in the schema `seat`.
Entrant clone_entrant(const CloneFile& clone, const Schema& seat, std::string name);

}  // namespace understudy
