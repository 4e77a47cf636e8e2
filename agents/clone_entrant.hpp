#pragma once

#include <memory>
#include <string>
#include <vector>

#include "agents/agent.hpp"
#include "replay/clone_file.hpp"

namespace understudy {

class CaseIndex;
class ChoiceLog;

/// Throws Error, naming the difference, unless a graph of the schema `learned` can play in the seat.
void check_fits(const Schema& learned, const Schema& seat);

/// The names of the players that the graph learned from, each once, in order.
std::vector<std::string> trainers_of(const ActingGraph& graph);

/// Seats the clone under `name`. Throws Error, naming the difference, if it was not learned in the schema `seat`.
Entrant clone_entrant(const CloneFile& clone, const Schema& seat, std::string name);

/// Seats a clone that fits the seat and notes its choices in `log`, under the log's name. Each match restarts the log,
/// so it plays one at a time.
Entrant noting_entrant(std::shared_ptr<const CaseIndex> index, std::shared_ptr<ChoiceLog> log,
                       std::vector<std::string> trainers);

/// What the clone of a `.graph` file is called in takes.
std::string clone_name(const fs::path& graph);

/// As load_clone(), and throws Error, naming the file, if it cannot play in the seat.
CloneFile load_clone_for(const Schema& seat, const fs::path& path);

}  // namespace understudy
