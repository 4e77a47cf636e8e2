#include "believability/study/results/forced_choice.hpp"

#include <cmath>
#include <map>
#include <tuple>
#include <vector>

namespace understudy::results {
namespace {

/// Votes that would be whole pairs, under forced choice.
struct Batch {
  std::size_t on_humans = 0;
  std::size_t on_others = 0;
  std::size_t picked = 0;  ///< "Human" answers, about either.

  void add(const Vote& vote, Kind reference) {
    ++(vote.player.kind == reference ? on_humans : on_others);
    picked += vote.human ? 1 : 0;
  }
  bool even() const { return on_humans == on_others; }
  bool mirrored() const { return even() && picked == on_humans; }
};

/// The chances that two answers given one by one, about a human and another, are both right and both wrong.
struct Chances {
  double right = 0;
  double wrong = 0;

  /// That `pairs` such answers about each side have exactly `pairs` "human" among them.
  double of_mirror(std::size_t pairs) const {
    const auto n = static_cast<double>(pairs);
    double sum = 0;
    double log_ways = 0;
    for (std::size_t i = 0; i <= pairs; ++i) {
      const auto k = static_cast<double>(i);
      if (i > 0) log_ways += std::log((n - k + 1) / k);
      sum += std::exp(2 * log_ways + k * std::log(right) + (n - k) * std::log(wrong));
    }
    return sum;
  }
};

Chances chances_in(std::span<const Vote> votes, Kind reference) {
  Batch humans;
  Batch others;
  for (const Vote& vote : votes) (vote.player.kind == reference ? humans : others).add(vote, reference);
  const auto share = [](const Batch& side) {
    return (static_cast<double>(side.picked) + 0.5) / static_cast<double>(side.on_humans + side.on_others + 1);
  };
  return {share(humans) * (1 - share(others)), (1 - share(humans)) * share(others)};
}

bool mirror_beyond_chance(const std::vector<Batch>& batches, const Chances& chances, std::size_t votes) {
  // Where so many exceptions are expected, none comes less than once in 1,000 times.
  constexpr double least_expected = 7;
  // A few slips in typing a file do not hide its design.
  constexpr double slips_allowed = 0.1;
  double expected = 0;
  double exceptions = 0;
  std::size_t covered = 0;
  for (const Batch& batch : batches) {
    if (!batch.even()) continue;
    covered += 2 * batch.on_humans;
    expected += 1 - chances.of_mirror(batch.on_humans);
    exceptions += batch.mirrored() ? 0 : 1;
  }
  return 4 * covered >= 3 * votes && expected >= least_expected && exceptions <= slips_allowed * expected;
}

}  // namespace

bool looks_like_forced_choice(std::span<const Vote> votes, Kind reference) {
  std::map<std::string_view, std::vector<const Vote*>> by_judge;
  for (const Vote& vote : votes) by_judge[vote.judge].push_back(&vote);
  // Neighbouring rows show it with few judges, and judges' totals in any order of rows.
  std::vector<Batch> neighbours;
  std::vector<Batch> totals;
  for (const auto& [judge, own] : by_judge) {
    totals.emplace_back();
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (i % 2 == 0) neighbours.emplace_back();
      neighbours.back().add(*own[i], reference);
      totals.back().add(*own[i], reference);
    }
  }
  const Chances chances = chances_in(votes, reference);
  return mirror_beyond_chance(neighbours, chances, votes.size()) || mirror_beyond_chance(totals, chances, votes.size());
}

const Vote* first_unmirrored(std::span<const Vote> votes, Kind reference) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  const auto key_of = [&](const Vote& vote) -> Key {
    if (vote.other_clip.empty()) return {vote.judge, "", ""};
    if (vote.player.kind == reference) return {vote.judge, vote.clip, vote.other_clip};
    return {vote.judge, vote.other_clip, vote.clip};
  };
  std::map<Key, Batch> batches;
  for (const Vote& vote : votes) batches[key_of(vote)].add(vote, reference);
  for (const Vote& vote : votes) {
    if (!batches.at(key_of(vote)).mirrored()) return &vote;
  }
  return nullptr;
}

}  // namespace understudy::results
