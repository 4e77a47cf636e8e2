#include "believability/style/support.hpp"

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "believability/style/linkage.hpp"
#include "believability/style/similarity.hpp"

namespace understudy {
namespace {

enum class Fate : std::uint8_t { untested, dissolved, recovered };

constexpr std::size_t fewest_from_a_cluster = 3;

std::vector<Fate> fates_in_resample(const Profiles& profiles, Measure measure,
                                    std::span<const std::vector<std::size_t>> clusters, Random random) {
  std::vector<std::uint64_t> drawn(profiles.matches);
  for (std::size_t i = 0; i < drawn.size(); ++i) ++drawn[random.below(drawn.size())];

  std::vector<Style> styles;
  std::vector<std::size_t> origins;
  std::vector<std::size_t> sizes(clusters.size());
  OccurrenceSum sum;
  for (std::size_t c = 0; c < clusters.size(); ++c) {
    std::vector<std::size_t> members = clusters[c];
    random.shuffle(members);
    const std::size_t quota =
        std::max(fewest_from_a_cluster, members.size() * most_resampled / profiles.compared.size());
    for (std::size_t i = 0; i < members.size() && sizes[c] < quota; ++i) {
      for (const Profile::Match& play : profiles.compared[members[i]].matches) {
        sum.add(counted_by(measure, play), drawn[play.match]);
      }
      const Occurrences counts = sum.take();
      if (counts.empty()) continue;
      styles.push_back(style_of(profiles, measure, counts));
      origins.push_back(c);
      ++sizes[c];
    }
  }
  std::vector<Fate> fates(clusters.size(), Fate::untested);
  const std::size_t left = clusters.size() - static_cast<std::size_t>(std::ranges::count(sizes, 0));
  if (left < 2) return fates;

  const Similarities similarities(std::move(styles), measure, 1);
  const Distance distance = [&](std::size_t a, std::size_t b) { return similarities.distance(a, b); };
  for (const std::size_t c : origins) fates[c] = Fate::dissolved;
  for (const std::vector<std::size_t>& found : cut(average_linkage(origins.size(), distance), left)) {
    std::vector<std::size_t> shared(clusters.size());
    for (const std::size_t member : found) ++shared[origins[member]];
    for (std::size_t c = 0; c < clusters.size(); ++c) {
      if (4 * shared[c] > 3 * (found.size() + sizes[c] - shared[c])) fates[c] = Fate::recovered;
    }
  }
  return fates;
}

}  // namespace

std::vector<std::optional<double>> cluster_support(const Profiles& profiles, Measure measure,
                                                   std::span<const std::vector<std::size_t>> clusters,
                                                   std::uint64_t seed, const Progress& progress) {
  std::vector<std::vector<Fate>> fates(support_resamples);
  const auto resample = [&](std::size_t i) {
    fates[i] = fates_in_resample(profiles, measure, clusters, Random(child_seed(seed, i)));
  };
  parallel_for(fates.size(), 0, resample, progress);

  std::vector<std::optional<double>> support(clusters.size());
  for (std::size_t c = 0; c < clusters.size(); ++c) {
    std::set<std::size_t> matches;
    for (const std::size_t member : clusters[c]) {
      for (const Profile::Match& play : profiles.compared[member].matches) matches.insert(play.match);
    }
    const auto times = [&](Fate fate) {
      return static_cast<double>(std::ranges::count(fates, fate, [&](const std::vector<Fate>& one) { return one[c]; }));
    };
    const double tested = times(Fate::recovered) + times(Fate::dissolved);
    if (matches.size() >= fewest_resampled_matches && tested > 0) support[c] = times(Fate::recovered) / tested;
  }
  return support;
}

}  // namespace understudy
