#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "capture/schema.hpp"

namespace understudy {

/// Makes sure that schemas are of one game. Imported games all have the same name, so that alone cannot tell. Yet logs
/// of one game may differ in their columns or lack some actions, so it takes both to be another game.
class OneGame {
 public:
  /// Throws Error if `schema` is of another game than any before it.
  void add(const Schema& schema);
  const std::string& name() const { return game_.game; }

 private:
  using Names = std::vector<std::string>;  ///< Sorted.

  Schema game_;  ///< Only its name, its first role and its pace.
  /// For each role, each set of attributes met, and the sets of actions met with it.
  std::map<std::string, std::map<Names, std::set<Names>>> roles_;
};

}  // namespace understudy
