#include "believability/style/profiles.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy {
namespace {

/// Tracks can share a name, as when someone plays in both seats. The later ones become "NAME (2)" and so on.
void number_namesakes(std::vector<Profile>& profiles) {
  std::set<std::string> taken;
  for (const Profile& profile : profiles) taken.insert(profile.name);
  std::string previous;
  int number = 1;
  for (Profile& profile : profiles) {
    if (&profile == profiles.data() || profile.name != previous) {
      previous = profile.name;
      number = 1;
      continue;
    }
    while (!taken.insert(profile.name).second) profile.name = fmt::format("{} ({})", previous, ++number);
  }
}

}  // namespace

std::string_view name_of(Unit unit) { return unit == Unit::player ? "player" : "track"; }

ProfileCounter::Tally& ProfileCounter::tally_for(const Track& track, const std::string& match) {
  const bool pooled = unit_ == Unit::player;
  const std::string name = pooled ? track.player.name : track.player.name + " @ " + match;
  if (const auto found = tallies_.find(name); pooled && found != tallies_.end()) return found->second;
  if (tallies_.size() == most_profiles) {
    throw Error("at most {} can be compared at once; name fewer takes{}", counted(most_profiles, name_of(unit_)),
                pooled ? "" : ", or compare by player");
  }
  return tallies_.emplace(name, Tally{.player = track.player})->second;
}

void ProfileCounter::add(const Take& take) {
  ++takes_;
  for (const Track& track : take.tracks) {
    game_.add(track.schema);
    std::map<std::pair<ActionId, ActionId>, std::uint64_t> in_track;
    for (std::size_t i = 1; i < track.size(); ++i) {
      if (starts_sample(track, i)) ++in_track[{track.actions[i - 1], track.actions[i]}];
    }
    Tally& tally = tally_for(track, take.match);
    ++tally.tracks;
    for (const auto& [ids, times] : in_track) {
      const ActionPair pair{track.schema.actions[ids.first], track.schema.actions[ids.second]};
      tally.times[pairs_.try_emplace(pair, pairs_.size()).first->second] += times;
    }
  }
}

Profiles ProfileCounter::finish() const {
  Profiles profiles{.game = game_.name(), .unit = unit_, .takes = takes_};
  std::vector<std::size_t> place(pairs_.size());
  for (const auto& [pair, number] : pairs_) {
    place[number] = profiles.pairs.size();
    profiles.pairs.push_back(pair);
  }

  std::vector<Profile> all;
  for (const auto& [name, tally] : tallies_) {
    Profile& profile = all.emplace_back(Profile{.name = name, .player = tally.player, .tracks = tally.tracks});
    for (const auto& [number, times] : tally.times) {
      profile.counts.push_back({place[number], times});
      profile.pairs += times;
    }
    std::ranges::sort(profile.counts);
  }
  std::ranges::sort(all, {}, [](const Profile& p) { return std::tie(p.name, p.player, p.counts); });
  number_namesakes(all);
  for (Profile& profile : all)
    (profile.pairs > 0 ? profiles.compared : profiles.left_out).push_back(std::move(profile));
  return profiles;
}

}  // namespace understudy
