#include "believability/style/similarity.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/parallel.hpp"

namespace understudy {
namespace {

/// Below this a difference is rounding, and equal styles must not be told apart by it.
constexpr double negligible = 1e-13;

/// The products of the raw counts. They are whole numbers, so they are exact up to 2^53.
SymmetricMatrix count_products(const Profiles& profiles) {
  struct User {
    std::size_t profile;
    double times;
  };
  std::vector<std::vector<User>> users(profiles.pairs.size());
  for (std::size_t i = 0; i < profiles.compared.size(); ++i) {
    for (const auto& [pair, times] : profiles.compared[i].counts)
      users[pair].push_back({i, static_cast<double>(times)});
  }
  SymmetricMatrix products(profiles.compared.size());
  parallel_for(products.size(), 0, [&](std::size_t row) {
    for (const auto& [pair, times] : profiles.compared[row].counts) {
      for (const User& user : users[pair]) {
        if (user.profile > row) break;
        products(row, user.profile) += static_cast<double>(times) * user.times;
      }
    }
  });
  return products;
}

double share_of(const Profile& profile, const Profile::Count& count) {
  return static_cast<double>(count.times) / static_cast<double>(profile.pairs);
}

}  // namespace

std::string_view name_of(Measure measure) { return measure == Measure::cosine ? "cosine" : "dot"; }

Similarities::Similarities(const Profiles& profiles, Measure measure)
    : measure_(measure), values_(count_products(profiles)) {
  std::vector<double> squared_divisors;
  for (std::size_t a = 0; a < size(); ++a) {
    const auto pairs = static_cast<double>(profiles.compared[a].pairs);
    squared_divisors.push_back(measure == Measure::cosine ? values_(a, a) : pairs * pairs);
    for (std::size_t b = 0; b <= a; ++b) {
      values_(a, b) = std::min(1.0, values_(a, b) / std::sqrt(squared_divisors[a] * squared_divisors[b]));
    }
    diagonal_.push_back(values_(a, a));
  }
}

double Similarities::distance(std::size_t a, std::size_t b) const {
  const double squared = diagonal_[a] + diagonal_[b] - 2 * values_(a, b);
  if (squared < negligible) return 0;
  return measure_ == Measure::cosine ? squared / 2 : std::sqrt(squared);
}

std::vector<std::vector<Habit>> distinctive_habits(const Profiles& profiles,
                                                   std::span<const std::vector<std::size_t>> groups, std::size_t most) {
  std::vector<double> totals(profiles.pairs.size());
  for (const Profile& profile : profiles.compared) {
    for (const Profile::Count& count : profile.counts) totals[count.pair] += share_of(profile, count);
  }
  std::vector<std::vector<Habit>> all;
  for (const std::vector<std::size_t>& group : groups) {
    std::map<std::size_t, double> sums;
    for (const std::size_t member : group) {
      const Profile& profile = profiles.compared[member];
      for (const Profile::Count& count : profile.counts) sums[count.pair] += share_of(profile, count);
    }
    const auto others = static_cast<double>(profiles.compared.size() - group.size());
    std::vector<Habit> habits;
    for (const auto& [pair, sum] : sums) {
      const double share = sum / static_cast<double>(group.size());
      const double outside = totals[pair] - sum;
      const double others_share = others > 0 && outside > negligible ? outside / others : 0;
      if (share > others_share + negligible) habits.push_back({profiles.pairs[pair], share, others_share});
    }
    std::ranges::stable_sort(habits, {}, [](const Habit& habit) { return habit.others_share - habit.share; });
    all.emplace_back(habits.begin(), habits.begin() + static_cast<std::ptrdiff_t>(std::min(most, habits.size())));
  }
  return all;
}

}  // namespace understudy
