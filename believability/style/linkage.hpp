#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace understudy {

/// Between two of the things that are clustered, by their indices.
using Distance = std::function<double(std::size_t, std::size_t)>;

/// A dendrogram as its leaves in a row and the merges between neighbours, so that every cluster is a run of leaves.
struct Linkage {
  /// At each merge the larger branch comes first.
  std::vector<std::size_t> leaves;
  /// For each leaf but the last, the distance at which it and the next come into one cluster.
  std::vector<double> heights;
  /// The indices of `heights`, from the last merge to the first. Undoing the first k - 1 leaves k clusters.
  std::vector<std::size_t> splits;
};

/// Merges the two clusters with the least mean distance until one is left. Time and memory go with `count` squared.
Linkage average_linkage(std::size_t count, const Distance& distance);

/// The members of each of `clusters` clusters, from 1 to the number of leaves. All are in the order of the leaves.
std::vector<std::vector<std::size_t>> cut(const Linkage& linkage, std::size_t clusters);

/// The fewest clusters of which one is just `members`, if there is such a cut. `members` are sorted, and not empty.
std::optional<std::size_t> cut_that_isolates(const Linkage& linkage, const std::vector<std::size_t>& members);

/// Rousseeuw's mean silhouette, from -1 to 1, of each cut into `fewest` to `most` clusters. `fewest` is 2 or more.
/// A leaf that is alone in its cluster counts as 0.
std::vector<double> silhouettes(const Linkage& linkage, const Distance& distance, std::size_t fewest, std::size_t most);

}  // namespace understudy
