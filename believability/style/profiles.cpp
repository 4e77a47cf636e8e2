#include "believability/style/profiles.hpp"

#include <algorithm>
#include <numeric>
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

/// The counts under their final indices.
Occurrences renumbered(Occurrences counts, const std::vector<std::size_t>& places) {
  for (Occurrence& count : counts) count.index = places[count.index];
  std::ranges::sort(counts);
  return counts;
}

/// Joins the tracks of one match, as when someone plays in both seats, and sums all up.
void pool_tracks(Profile& profile, std::vector<Profile::Match> tracks) {
  std::ranges::sort(tracks);
  OccurrenceSum counts;
  OccurrenceSum responses;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    counts.add(tracks[i].counts);
    responses.add(tracks[i].responses);
    if (i + 1 < tracks.size() && tracks[i + 1].match == tracks[i].match) continue;
    profile.matches.push_back({tracks[i].match, counts.take(), responses.take()});
  }
  for (const Profile::Match& match : profile.matches) {
    counts.add(match.counts);
    responses.add(match.responses);
  }
  profile.counts = counts.take();
  profile.responses = responses.take();
  for (const Occurrence& count : profile.counts) profile.pairs += count.times;
}

std::vector<double> predictability_of(const Profiles& profiles) {
  const std::size_t actions = profiles.actions.size();
  std::vector<std::vector<double>> times(profiles.situations.size() + 1, std::vector<double>(actions));
  for (const Profile& profile : profiles.compared) {
    for (const Occurrence& count : profile.responses) {
      times[count.index / actions][count.index % actions] += static_cast<double>(count.times);
      times.back()[count.index % actions] += static_cast<double>(count.times);
    }
  }
  std::vector<double> chances;
  for (const std::vector<double>& row : times) {
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    chances.push_back(total > 0 ? std::inner_product(row.begin(), row.end(), row.begin(), 0.0) / total / total : 1);
  }
  return chances;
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

Occurrences ProfileCounter::responses_of(const Track& track, std::span<const std::size_t> starts) {
  if (!situations_) return {};
  const std::vector<std::size_t> bins = situations_->bins_of(track, starts);
  std::map<std::pair<std::size_t, ActionId>, std::uint64_t> in_track;
  for (std::size_t i = 0; i < starts.size(); ++i) ++in_track[{bins[i], track.actions[starts[i]]}];
  Occurrences responses;
  for (const auto& [key, times] : in_track) {
    const auto entry = responses_.try_emplace({key.first, track.schema.actions[key.second]}, responses_.size()).first;
    responses.push_back({entry->second, times});
  }
  return responses;
}

void ProfileCounter::add(const Take& take) {
  ++takes_;
  for (const Track& track : take.tracks) {
    game_.add(track.schema);
    std::vector<std::size_t> starts;
    std::map<std::pair<ActionId, ActionId>, std::uint64_t> in_track;
    for (std::size_t i = 0; i < track.size(); ++i) {
      if (!starts_sample(track, i)) continue;
      starts.push_back(i);
      if (i > 0) ++in_track[{track.actions[i - 1], track.actions[i]}];
    }
    TrackTally counts{.match = {take.match, take.setup ? take.setup->seed : 0},
                      .responses = responses_of(track, starts)};
    for (const auto& [ids, times] : in_track) {
      const ActionPair pair{track.schema.actions[ids.first], track.schema.actions[ids.second]};
      counts.pairs.push_back({pairs_.try_emplace(pair, pairs_.size()).first->second, times});
    }
    Tally& tally = tally_for(track, take.match);
    tally.tracks.push_back(std::move(counts));
    tally.movement += movement_of(track);
  }
}

std::vector<std::size_t> ProfileCounter::place_responses(Profiles& profiles) const {
  if (!situations_) return {};
  std::map<std::size_t, std::size_t> situation_of;
  for (const auto& [bin, words] : situations_->descriptions()) {
    situation_of[bin] = profiles.situations.size();
    profiles.situations.push_back(words);
  }
  std::set<std::string> actions;
  for (const auto& entry : responses_) actions.insert(entry.first.second);
  profiles.actions.assign(actions.begin(), actions.end());
  std::vector<std::size_t> places(responses_.size());
  for (const auto& [key, number] : responses_) {
    const auto action = std::ranges::lower_bound(profiles.actions, key.second) - profiles.actions.begin();
    places[number] = situation_of.at(key.first) * actions.size() + static_cast<std::size_t>(action);
  }
  return places;
}

Profiles ProfileCounter::finish() const {
  Profiles profiles{.game = game_.name(), .unit = unit_, .takes = takes_};
  std::vector<std::size_t> place(pairs_.size());
  for (const auto& [pair, number] : pairs_) {
    place[number] = profiles.pairs.size();
    profiles.pairs.push_back(pair);
  }
  const std::vector<std::size_t> response_place = place_responses(profiles);
  std::map<MatchKey, std::size_t> matches;
  for (const auto& [name, tally] : tallies_) {
    for (const TrackTally& track : tally.tracks) matches.try_emplace(track.match);
  }
  for (auto& [key, number] : matches) number = profiles.matches++;

  std::vector<Profile> all;
  for (const auto& [name, tally] : tallies_) {
    std::vector<Profile::Match> tracks;
    for (const TrackTally& track : tally.tracks) {
      if (track.pairs.empty()) continue;
      tracks.push_back(
          {matches.at(track.match), renumbered(track.pairs, place), renumbered(track.responses, response_place)});
    }
    all.push_back({.name = name, .player = tally.player, .tracks = tally.tracks.size(), .movement = tally.movement});
    pool_tracks(all.back(), std::move(tracks));
  }
  std::ranges::sort(all, {},
                    [](const Profile& p) { return std::tie(p.name, p.player, p.counts, p.matches, p.movement); });
  number_namesakes(all);
  for (Profile& profile : all)
    (profile.pairs > 0 ? profiles.compared : profiles.left_out).push_back(std::move(profile));
  if (situations_) profiles.predictability = predictability_of(profiles);
  return profiles;
}

}  // namespace understudy
