#pragma once

#include <span>
#include <string>
#include <vector>

#include "replay/clone_file.hpp"
#include "replay/editing/case_values.hpp"

/// Raw situations almost never repeat, so the designer's tools merge them into groups.
namespace understudy {

/// Situations are in one group if they are equal, or share a bin, in each of these. None has a deviation.
using Grouping = std::vector<Tolerance>;
/// For each part of a grouping, a value or a bin's index; infinity for unknown.
using GroupKey = std::vector<double>;

/// The plain attributes that the chain uses, the weightiest first, and then the others but for the pose.
std::vector<Feature> attributes_by_importance(const CloneFile& clone);

/// The first three of those that are not the pose, with each number in three bins. If all three are the player's own,
/// the last gives way to the first that is not.
Grouping default_grouping(const CloneFile& clone);
/// The same, but the player's own attributes come after all others: how an action ends depends on what it meets.
Grouping look_ahead_grouping(const CloneFile& clone);
/// By the chain's `number`th level, counted from 1. A deviation becomes bins twice as wide. Throws Error if there is
/// no such level.
Grouping level_grouping(const CloneFile& clone, std::size_t number);
/// Each text is a feature, or for a number `NAME=EDGE,EDGE...`. Throws Error at any other.
Grouping named_grouping(const ActingGraph& graph, std::span<const std::string> texts);

/// Round edges that part the known values into about `bins` of equal count. None if there are no more values than that.
std::vector<double> even_edges(std::vector<double> values, std::size_t bins);

double key_of(const Tolerance& part, double value);
std::vector<GroupKey> case_keys(const ActingGraph& graph, const Grouping& grouping, CaseEdge edge = CaseEdge::start);

/// "ready", "under 100", "100 to under 130", "130 or more".
std::string key_text(const Tolerance& part, double key, const Schema& schema);
/// "move is ready and distance is under 100".
std::string group_text(const Grouping& grouping, const GroupKey& key, const Schema& schema);

}  // namespace understudy
