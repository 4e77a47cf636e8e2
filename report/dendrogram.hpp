#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/items.hpp"

namespace understudy {

/// A tree of items, drawn with the root at the right.
struct Dendrogram {
  std::vector<Item> items;  ///< From top to bottom. At least one.
  /// For each item but the last, the height at which it and the next are first in one branch. That fixes the tree.
  std::vector<double> heights;
  std::optional<double> cut;  ///< The height at which it falls into its groups.
  std::string height_name;
  std::string group_noun;  ///< Stands before a group's name.
  std::vector<LegendEntry> legend;
};

/// A long tree is cut across into columns, each of which fits a printed page.
std::vector<Drawing> draw(const Dendrogram& tree);

}  // namespace understudy
