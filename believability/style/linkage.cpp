#include "believability/style/linkage.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "believability/style/symmetric_matrix.hpp"

namespace understudy {
namespace {

/// Of the clusters that hold leaves `a` and `b`.
struct Merge {
  std::size_t a = 0;
  std::size_t b = 0;
  double height = 0;
};

/// The nearest-neighbour chain algorithm: follow nearest neighbours until two are each other's, and merge those.
std::vector<Merge> find_merges(SymmetricMatrix between) {
  std::vector<std::size_t> alive(between.size());
  std::iota(alive.begin(), alive.end(), 0);
  std::vector<double> sizes(between.size(), 1);
  std::vector<std::size_t> chain;
  std::vector<Merge> merges;
  while (alive.size() > 1) {
    if (chain.empty()) chain.push_back(alive.front());
    const std::size_t last = chain.back();
    // The one before wins a tie, or the chain could go round in a circle.
    const std::size_t before = chain.size() > 1 ? chain[chain.size() - 2] : last;
    std::size_t nearest = before;
    double least = before == last ? std::numeric_limits<double>::infinity() : between(last, before);
    for (const std::size_t other : alive) {
      if (other == last || between(last, other) >= least) continue;
      nearest = other;
      least = between(last, other);
    }
    if (nearest != before) {
      chain.push_back(nearest);
      continue;
    }
    chain.resize(chain.size() - 2);
    const auto [gone, kept] = std::minmax(last, nearest);
    merges.push_back({gone, kept, least});
    std::erase(alive, gone);
    for (const std::size_t other : alive) {
      between(kept, other) =
          (sizes[gone] * between(gone, other) + sizes[kept] * between(kept, other)) / (sizes[gone] + sizes[kept]);
    }
    sizes[kept] += sizes[gone];
  }
  std::ranges::stable_sort(merges, {}, &Merge::height);
  return merges;
}

/// Where each cluster ends among the leaves, in rising order.
std::vector<std::size_t> cluster_ends(const Linkage& linkage, std::size_t clusters) {
  std::vector<std::size_t> ends{linkage.leaves.size()};
  for (std::size_t i = 0; i + 1 < clusters; ++i) ends.push_back(linkage.splits[i] + 1);
  std::ranges::sort(ends);
  return ends;
}

/// `sums[i]` is the total distance from the leaf at `place` to the first i leaves.
double silhouette_of(std::size_t place, const std::vector<double>& sums, const std::vector<std::size_t>& ends) {
  double inside = 0;
  double outside = std::numeric_limits<double>::infinity();
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    const double sum = sums[end] - sums[begin];
    const auto size = static_cast<double>(end - begin);
    if (place < begin || place >= end) {
      outside = std::min(outside, sum / size);
    } else if (size > 1) {
      inside = sum / (size - 1);
    } else {
      return 0;
    }
    begin = end;
  }
  return inside == outside ? 0 : (outside - inside) / std::max(inside, outside);
}

}  // namespace

Linkage average_linkage(std::size_t count, const Distance& distance) {
  if (count == 0) return {};
  SymmetricMatrix between(count);
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) between(a, b) = distance(a, b);
  }
  const std::vector<Merge> merges = find_merges(std::move(between));

  std::vector<std::size_t> run_of(count);
  std::iota(run_of.begin(), run_of.end(), 0);
  std::vector<std::vector<std::size_t>> runs(count);
  for (std::size_t leaf = 0; leaf < count; ++leaf) runs[leaf] = {leaf};
  std::vector<std::size_t> merge_after(count);  // For each leaf, the merge that gave it its next.
  for (std::size_t m = 0; m < merges.size(); ++m) {
    auto [first, second] = std::pair(run_of[merges[m].a], run_of[merges[m].b]);
    if (std::pair(runs[first].size(), second) < std::pair(runs[second].size(), first)) std::swap(first, second);
    merge_after[runs[first].back()] = m;
    for (const std::size_t leaf : std::exchange(runs[second], {})) {
      runs[first].push_back(leaf);
      run_of[leaf] = first;
    }
  }

  Linkage linkage{.leaves = runs[run_of[0]], .splits = std::vector<std::size_t>(count - 1)};
  for (std::size_t place = 0; place + 1 < count; ++place) {
    const std::size_t m = merge_after[linkage.leaves[place]];
    linkage.heights.push_back(merges[m].height);
    linkage.splits[count - 2 - m] = place;
  }
  return linkage;
}

std::vector<std::vector<std::size_t>> cut(const Linkage& linkage, std::size_t clusters) {
  std::vector<std::vector<std::size_t>> members;
  auto begin = linkage.leaves.begin();
  for (const std::size_t place : cluster_ends(linkage, clusters)) {
    const auto end = linkage.leaves.begin() + static_cast<std::ptrdiff_t>(place);
    members.emplace_back(begin, end);
    begin = end;
  }
  return members;
}

std::optional<std::size_t> cut_that_isolates(const Linkage& linkage, const std::vector<std::size_t>& members) {
  const auto is_member = [&](std::size_t place) { return std::ranges::binary_search(members, linkage.leaves[place]); };
  std::size_t edges = 0;
  for (const std::size_t gap : linkage.splits) edges += is_member(gap) != is_member(gap + 1) ? 1 : 0;
  // They must be one run of leaves, whose edges are cut before anything inside it.
  if (edges + (is_member(0) ? 1 : 0) + (is_member(linkage.leaves.size() - 1) ? 1 : 0) != 2) return std::nullopt;
  std::size_t clusters = 1;
  for (; edges > 0; ++clusters) {
    const std::size_t gap = linkage.splits[clusters - 1];
    if (is_member(gap) && is_member(gap + 1)) return std::nullopt;
    if (is_member(gap) || is_member(gap + 1)) --edges;
  }
  return clusters;
}

std::vector<double> silhouettes(const Linkage& linkage, const Distance& distance, std::size_t fewest,
                                std::size_t most) {
  std::vector<std::vector<std::size_t>> cuts;
  for (std::size_t clusters = fewest; clusters <= most; ++clusters) cuts.push_back(cluster_ends(linkage, clusters));
  const std::size_t count = linkage.leaves.size();
  std::vector<std::vector<double>> of_leaves(count);
  parallel_for(count, 0, [&](std::size_t place) {
    std::vector<double> sums{0};
    for (const std::size_t other : linkage.leaves) sums.push_back(sums.back() + distance(linkage.leaves[place], other));
    for (const std::vector<std::size_t>& ends : cuts) of_leaves[place].push_back(silhouette_of(place, sums, ends));
  });
  std::vector<double> means(cuts.size());
  for (const std::vector<double>& of_leaf : of_leaves) {
    for (std::size_t c = 0; c < cuts.size(); ++c) means[c] += of_leaf[c] / static_cast<double>(count);
  }
  return means;
}

}  // namespace understudy
