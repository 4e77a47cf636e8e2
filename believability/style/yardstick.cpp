#include "believability/style/yardstick.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "base/random.hpp"

namespace understudy {
namespace {

/// Deals one profile's matches out at random.
class MatchDealer {
 public:
  MatchDealer(const Profiles& profiles, Measure measure, std::size_t profile)
      : profiles_(profiles), measure_(measure), matches_(profiles.compared[profile].matches), order_(matches_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  /// The style of `count` matches, none of which is among the last `dealt`. 0 starts afresh.
  Style deal(Random& random, std::size_t dealt, std::size_t count) {
    for (std::size_t i = dealt; i < dealt + count; ++i) {
      std::swap(order_[i], order_[i + random.below(order_.size() - i)]);
      sum_.add(counted_by(measure_, matches_[order_[i]]));
    }
    return style_of(profiles_, measure_, sum_.take());
  }

 private:
  const Profiles& profiles_;
  Measure measure_;
  const std::vector<Profile::Match>& matches_;
  std::vector<std::size_t> order_;
  OccurrenceSum sum_;
};

/// Adds one draw's part of the mean, and returns its distance.
double add_draw(Likeness& mean, Measure measure, const Style& a, const Style& b) {
  const double similarity = StyleComparer(measure, a).similarity(b);
  const double distance = distance_from(measure, similarity, a, b);
  mean.similarity += similarity / yardstick_draws;
  mean.distance += distance / yardstick_draws;
  return distance;
}

std::optional<SelfLikeness> between_halves(const Profiles& profiles, Measure measure, std::size_t profile,
                                           std::uint64_t seed) {
  SelfLikeness self{profiles.compared[profile].matches.size() / 2};
  if (self.matches == 0) return std::nullopt;
  Random random(Hasher().add(seed).add(profiles.compared[profile].name).value());
  MatchDealer dealer(profiles, measure, profile);
  for (std::size_t draw = 0; draw < yardstick_draws; ++draw) {
    const Style half = dealer.deal(random, 0, self.matches);
    add_draw(self.likeness, measure, half, dealer.deal(random, self.matches, self.matches));
  }
  return self;
}

std::optional<SelfLikeness> between_tracks(const Profiles& profiles, const Similarities& similarities,
                                           std::size_t track, std::span<const std::size_t> of_player) {
  Likeness sum;
  double others = 0;
  for (const std::size_t other : of_player) {
    if (profiles.compared[other].matches[0].match == profiles.compared[track].matches[0].match) continue;
    sum = {sum.similarity + similarities(track, other), sum.distance + similarities.distance(track, other)};
    ++others;
  }
  if (others == 0) return std::nullopt;
  return SelfLikeness{1, {sum.similarity / others, sum.distance / others}};
}

}  // namespace

std::vector<std::optional<SelfLikeness>> self_likenesses(const Profiles& profiles, const Similarities& similarities,
                                                         std::uint64_t seed) {
  std::map<std::string, std::vector<std::size_t>> of_players;
  for (std::size_t i = 0; i < profiles.compared.size(); ++i) of_players[profiles.compared[i].player.name].push_back(i);
  std::vector<std::optional<SelfLikeness>> all(profiles.compared.size());
  parallel_for(all.size(), 0, [&](std::size_t i) {
    all[i] = profiles.unit == Unit::player
                 ? between_halves(profiles, similarities.measure(), i, seed)
                 : between_tracks(profiles, similarities, i, of_players.at(profiles.compared[i].player.name));
  });
  return all;
}

std::optional<Yardstick> yardstick_for(const Profiles& profiles, Measure measure, std::size_t first, std::size_t second,
                                       std::uint64_t seed) {
  const auto claim = [&](std::size_t i) {
    const Profile& profile = profiles.compared[i];
    return std::tuple(profile.matches.size() > 1, profile.player.kind != Kind::clone, profile.matches.size());
  };
  if (claim(first) < claim(second)) std::swap(first, second);
  const Profile& own = profiles.compared[first];
  const Profile& other = profiles.compared[second];
  Yardstick yardstick{.of = first, .matches = std::min(own.matches.size() / 2, other.matches.size())};
  if (yardstick.matches == 0) return std::nullopt;
  Random random(Hasher().add(seed).add(own.name).add(other.name).value());
  MatchDealer own_dealer(profiles, measure, first);
  MatchDealer other_dealer(profiles, measure, second);
  std::size_t as_close = 0;
  for (std::size_t draw = 0; draw < yardstick_draws; ++draw) {
    const Style some = own_dealer.deal(random, 0, yardstick.matches);
    const double self =
        add_draw(yardstick.self, measure, some, own_dealer.deal(random, yardstick.matches, yardstick.matches));
    if (add_draw(yardstick.between, measure, some, other_dealer.deal(random, 0, yardstick.matches)) <= self) ++as_close;
  }
  yardstick.as_close = static_cast<double>(as_close) / yardstick_draws;
  return yardstick;
}

}  // namespace understudy
