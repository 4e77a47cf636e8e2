#include "believability/style/fingerprints.hpp"

#include <numeric>

#include <Eigen/Eigenvalues>

namespace understudy {
namespace {

/// Its sums are in plain loops and its solver is not vectorised, so that every processor gives the same digits.
using Scatter = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;

void project(std::span<Fingerprint* const> prints, std::array<double, 2>& explained) {
  constexpr auto bins = static_cast<Eigen::Index>(angle_bins);
  std::array<double, angle_bins> mean{};
  for (const Fingerprint* print : prints) {
    for (Eigen::Index a = 0; a < bins; ++a) mean[a] += print->shares[a] / static_cast<double>(prints.size());
  }
  Scatter scatter = Scatter::Zero(bins, bins);
  for (const Fingerprint* print : prints) {
    for (Eigen::Index a = 0; a < bins; ++a) {
      for (Eigen::Index b = 0; b <= a; ++b)
        scatter(a, b) += (print->shares[a] - mean[a]) * (print->shares[b] - mean[b]);
    }
  }
  const Eigen::SelfAdjointEigenSolver<Scatter> solver(scatter);
  for (Eigen::Index component = 0; component < 2; ++component) {
    const long double variance = solver.eigenvalues()[bins - 1 - component];
    if (variance < 1e-15) return;  // Rounding alone.
    explained[component] = static_cast<double>(variance / scatter.trace());
    const auto axis = solver.eigenvectors().col(bins - 1 - component);
    const int sign = axis.maxCoeff() < -axis.minCoeff() ? -1 : 1;
    for (Fingerprint* print : prints) {
      for (Eigen::Index a = 0; a < bins; ++a) {
        print->components[component] += static_cast<double>(sign * axis[a]) * (print->shares[a] - mean[a]);
      }
    }
  }
}

}  // namespace

Fingerprints fingerprints_of(const Profiles& profiles, AngleCounts Movement::*angles) {
  Fingerprints all{.of = std::vector<std::optional<Fingerprint>>(profiles.compared.size())};
  std::vector<Fingerprint*> prints;
  for (std::size_t i = 0; i < all.of.size(); ++i) {
    const AngleCounts& counts = profiles.compared[i].movement.*angles;
    const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    if (total < fewest_angles) continue;
    Fingerprint& print = all.of[i].emplace(Fingerprint{total});
    for (std::size_t bin = 0; bin < angle_bins; ++bin) {
      print.shares[bin] = static_cast<double>(counts[bin]) / static_cast<double>(total);
    }
    prints.push_back(&print);
  }
  if (prints.size() > 1) project(prints, all.explained);
  return all;
}

}  // namespace understudy
