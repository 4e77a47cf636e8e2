#include "believability/detector/corpus.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "believability/detector/auc.hpp"
#include "capture/lessons.hpp"

namespace understudy {
namespace {

Recording compact_recording(const Track& track, std::span<const std::size_t> attributes) {
  Recording recording{
      .player = track.player, .numbers = track.numbers, .samples = samples_of(track), .width = attributes.size()};
  recording.samples.shrink_to_fit();
  recording.values.resize(track.size() * attributes.size());
  constexpr double largest = std::numeric_limits<float>::max();
  float* value = recording.values.data();
  for (std::size_t frame = 0; frame < track.size(); ++frame) {
    const Situation situation = track.situation(frame);
    for (const std::size_t a : attributes) *value++ = static_cast<float>(std::clamp(situation[a], -largest, largest));
  }
  Hasher hasher;
  for (const Sample& sample : recording.samples) hasher.add(track.schema.actions[sample.action]).add(sample.hold);
  recording.signature = hasher.value();
  return recording;
}

/// Whether one side's units have longer tracks than chance allows, by Mann and Whitney's test. Cutting marks the tracks
/// that it cuts, which lack their endings, so it must not follow the lengths of one or two keen players.
bool lengths_differ(const Corpus& corpus) {
  std::vector<std::array<double, 2>> frames(corpus.units);
  std::vector<std::array<double, 2>> tracks(corpus.units);
  for (const Recording& recording : corpus.recordings) {
    frames[recording.unit][static_cast<std::size_t>(recording.side)] += static_cast<double>(recording.size());
    ++tracks[recording.unit][static_cast<std::size_t>(recording.side)];
  }
  std::vector<ScoredPassage> means;
  std::array<double, 2> units{};
  for (std::size_t unit = 0; unit < corpus.units; ++unit) {
    for (std::size_t side = 0; side < 2; ++side) {
      if (tracks[unit][side] == 0) continue;
      means.push_back({frames[unit][side] / tracks[unit][side], side == 1, unit});
      ++units[side];
    }
  }
  if (units[0] == 0 || units[1] == 0) return false;
  constexpr double deviations = 2.576;  // Chance goes further once in 100.
  return std::abs(auc_of(means) - 0.5) > deviations * std::sqrt((units[0] + units[1] + 1) / (12 * units[0] * units[1]));
}

/// How many frames of each recording to use: no more than the other side's track of the same rank has.
std::vector<std::size_t> evened_lengths(std::span<const Recording> recordings) {
  std::array<std::vector<std::size_t>, 2> ranked;
  std::vector<std::size_t> lengths(recordings.size());
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    ranked[static_cast<std::size_t>(recordings[i].side)].push_back(i);
    lengths[i] = recordings[i].size();
  }
  if (ranked[0].empty() || ranked[1].empty()) return lengths;
  for (auto& side : ranked) std::ranges::stable_sort(side, {}, [&](std::size_t i) { return lengths[i]; });
  for (std::size_t side = 0; side < 2; ++side) {
    const auto& ours = ranked[side];
    const auto& theirs = ranked[1 - side];
    for (std::size_t rank = 0; rank < ours.size(); ++rank) {
      const std::size_t peer = theirs[(2 * rank + 1) * theirs.size() / (2 * ours.size())];
      lengths[ours[rank]] = std::min(lengths[ours[rank]], recordings[peer].size());
    }
  }
  return lengths;
}

/// `window` is in frames, and 0 for whole tracks.
void cut_passages(Corpus& corpus, std::size_t window, bool even) {
  const std::vector<std::size_t> lengths = evened_lengths(corpus.recordings);
  std::array<double, 2> frames{};
  std::array<double, 2> cut{};
  for (std::size_t r = 0; r < corpus.recordings.size(); ++r) {
    const Recording& recording = corpus.recordings[r];
    const std::size_t length = even ? lengths[r] : recording.size();
    frames[static_cast<std::size_t>(recording.side)] += static_cast<double>(recording.size());
    cut[static_cast<std::size_t>(recording.side)] += static_cast<double>(recording.size() - length);
    const auto sample_from = [&](std::size_t frame) -> std::size_t {
      return std::ranges::lower_bound(recording.samples, frame, {}, &Sample::first) - recording.samples.begin();
    };
    const std::size_t step = window == 0 ? length : window;
    for (std::size_t begin = 0; begin + step <= length; begin += step)
      corpus.passages.push_back({r, {begin, begin + step}, {sample_from(begin), sample_from(begin + step)}});
  }
  corpus.cut_shares = {cut[0] / std::max(frames[0], 1.0), cut[1] / std::max(frames[1], 1.0)};
}

/// On a side with enough players, each is a unit, and a clone of one of them goes with its trainer. Any other track
/// goes with such a player in its match, or else with its match.
void assign_units(Corpus& corpus) {
  const std::vector<Player> references = corpus.players(CorpusSide::reference);
  const std::array by_player{references.size() >= enough_players,
                             corpus.players(CorpusSide::suspect).size() >= enough_players};
  corpus.by_player = by_player[0] || by_player[1];
  const auto person_of = [&](const Recording& recording) -> const std::string* {
    if (!by_player[static_cast<std::size_t>(recording.side)]) return nullptr;
    const bool has_twin = by_player[0] && recording.trainers.size() == 1 &&
                          std::ranges::binary_search(references, recording.trainers.front(), {}, &Player::name);
    return has_twin ? &recording.trainers.front() : &recording.player.name;
  };
  std::map<std::string_view, const std::string*> person_in;
  for (const Recording& recording : corpus.recordings) {
    if (const std::string* person = person_of(recording)) person_in.emplace(recording.match, person);
  }
  std::map<std::pair<bool, std::string_view>, std::size_t> units;
  for (Recording& recording : corpus.recordings) {
    const std::string* person = person_of(recording);
    if (person == nullptr) person = person_in[recording.match];
    const std::string_view name = person != nullptr ? *person : recording.match;
    recording.unit = units.try_emplace({person != nullptr, name}, units.size()).first->second;
  }
  corpus.units = units.size();
}

}  // namespace

std::vector<Player> Corpus::players(CorpusSide side) const {
  std::set<Player> found;
  for (const Recording& each : recordings) {
    if (each.side == side) found.insert(each.player);
  }
  return {found.begin(), found.end()};
}

std::size_t Corpus::matches_of(CorpusSide side) const {
  std::set<std::string_view> matches;
  for (const Recording& recording : recordings) {
    if (recording.side == side) matches.insert(recording.match);
  }
  return matches.size();
}

std::size_t Corpus::passages_of(CorpusSide side) const {
  return std::ranges::count(passages, side, [&](const Passage& passage) { return recording(passage).side; });
}

std::size_t Corpus::units_of(CorpusSide side) const {
  std::set<std::size_t> found;
  for (const Recording& each : recordings) {
    if (each.side == side) found.insert(each.unit);
  }
  return found.size();
}

void CorpusBuilder::admit(const Schema& schema) {
  if (schema_) {
    if (!may_be_one_game(schema, *schema_) || schema.role != schema_->role) {
      throw Error("this is another game or role ({}, {}) than in the earlier takes ({}, {}); compare one at a time",
                  schema.game, schema.role, schema_->game, schema_->role);
    }
    if (schema != *schema_) schema_ = merged(*schema_, schema, "the earlier takes");
    return;
  }
  std::vector<std::string> names;
  for (const Attribute& attribute : schema.attributes) {
    if (std::ranges::count(settings_.ignore, attribute.name) == 0) kept_.push_back(names.size());
    names.push_back(attribute.name);
  }
  for (const std::string& name : settings_.ignore) {
    if (find_attribute(schema, name)) continue;
    throw Error("there is no attribute \"{}\" to ignore; there are {}", name,
                names.empty() ? "none" : listed(names, "and", 40));
  }
  schema_ = schema;
}

void CorpusBuilder::add(Take take, const fs::path& file, const SideOf& side_of) {
  std::multiset<std::string> present;
  for (const Track& track : take.tracks) present.insert(track.player.name);
  for (Track& track : take.tracks) {
    if (track.size() == 0) continue;
    players_.insert(track.player);
    const std::optional<CorpusSide> side = side_of(track.player);
    if (!side) continue;
    admit(track.schema);
    Recording& recording = recordings_.emplace_back(compact_recording(conformed(std::move(track), *schema_), kept_));
    recording.side = *side;
    recording.match = take.match;
    recording.file = file;
    recording.opponents.assign(present.begin(), present.end());
    recording.opponents.erase(std::ranges::find(recording.opponents, recording.player.name));
    recording.trainers = trainers_of(take, recording.player);
    std::erase(recording.trainers, recording.player.name);
    recording.lessons = lessons_of(take, recording.player);
    if (settings_.check) settings_.check(recording);
  }
}

Corpus CorpusBuilder::finish() && {
  Corpus corpus{.recordings = std::move(recordings_), .window = settings_.window};
  if (!schema_) return corpus;
  corpus.schema = std::move(*schema_);
  corpus.schema.controls.clear();
  for (const std::string& name : std::set(settings_.ignore.begin(), settings_.ignore.end())) {
    corpus.left_out.push_back(name);
    std::erase_if(corpus.schema.attributes, [&](const Attribute& attribute) { return attribute.name == name; });
    Pose& pose = corpus.schema.pose;
    if (name == pose.x || name == pose.y) pose = {};
    if (name == pose.facing) pose.facing.clear();
  }

  std::size_t window = 0;
  if (settings_.window) {
    const double frames = std::round(*settings_.window * (corpus.schema.turn_based() ? 1 : corpus.schema.fps));
    if (!(frames >= 2)) throw Error("a window of {:g} is shorter than two frames or turns", *settings_.window);
    if (corpus.schema.turn_based() && frames != *settings_.window)
      throw Error("this game is turn-based, so a window is a whole number of turns, not {:g}", *settings_.window);
    window = static_cast<std::size_t>(std::min(frames, 1e15));
  }
  corpus.too_short = std::erase_if(corpus.recordings, [&](const Recording& each) { return each.size() < window; });
  std::ranges::sort(corpus.recordings, {}, [](const Recording& each) {
    return std::tie(each.signature, each.side, each.match, each.player.name);
  });
  assign_units(corpus);
  cut_passages(corpus, window, settings_.even_lengths && lengths_differ(corpus));
  return corpus;
}

}  // namespace understudy
