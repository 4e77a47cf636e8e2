#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/choice_log.hpp"
#include "view/training/shelf.hpp"

namespace understudy {

/// The size of a graph, and how it came to it.
struct GraphGrowth {
  struct Step {
    std::size_t frames = 0;
    std::size_t cases = 0;
  };
  struct Habit {
    std::string action;
    std::size_t cases = 0;
    std::size_t from_last_match = 0;
  };

  std::size_t nodes = 0;
  std::size_t edges = 0;
  std::vector<Step> steps;    ///< The totals after each of its sources.
  std::vector<Habit> habits;  ///< The actions that it has a case of, commonest first.
};

GraphGrowth growth_of(const ActingGraph& graph);

/// A trainer's clone, brought up to date with their takes.
struct Lesson {
  std::shared_ptr<const CaseIndex> index;  ///< Null until there is play to learn from.
  std::optional<ChoiceLog> blank_log;      ///< Set with the index.
  std::vector<std::string> trainers;
  GraphGrowth growth;
  bool learned = false;          ///< Anew, as opposed to read from its file.
  bool altered = false;          ///< It is not just what these takes teach.
  std::optional<fs::path> kept;  ///< Where the graph that it replaced now is.
  std::string fault;             ///< Why it could not be read or saved, if it could not.
};

/// Uses the graph at `path` if that has all of `play`, which is in `schema` and in the order of its matches' names.
/// Otherwise learns the clone and saves it there. A file that could not be learned again from `play`, such as one with
/// edits or learned weights, is first moved aside.
Lesson bring_up_to_date(const fs::path& path, std::vector<Source> play, const Schema& schema,
                        const Progress& progress = {});

/// A file name for a player's graph: their own where it can be, in any alphabet, as a clone is named after its file.
std::string graph_file_name(const std::string& player);

}  // namespace understudy
