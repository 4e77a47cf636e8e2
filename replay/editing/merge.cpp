#include "replay/editing/merge.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "replay/derive.hpp"
#include "replay/editing/moments.hpp"
#include "replay/learning/chain_toml.hpp"

namespace understudy {
namespace {

using TrackName = std::pair<std::string, Player>;

/// One track, and the cases that each graph with it keeps.
struct Shared {
  Source source;
  std::uint64_t fingerprint = 0;
  std::map<const NamedClone*, std::vector<Case>> cases;
};

TrackName first_track(const ActingGraph& graph) {
  std::set<TrackName> names;
  for (const Source& source : graph.sources()) names.emplace(source.match, source.track.player);
  return *names.begin();
}

Schema merged_schema(std::span<const NamedClone> clones) {
  Schema schema = clones.front().clone.graph.schema();
  std::map<std::string, Kind> kinds;
  for (const auto& [name, clone] : clones) {
    const Schema& other = clone.graph.schema();
    try {
      if (!may_be_one_game(other, schema))
        throw Error("it is of {}, but {} is of {}", other.game, clones[0].name, schema.game);
      schema = merged(std::move(schema), other, clones.front().name);
      for (const Source& source : clone.graph.sources()) {
        const Player& player = source.track.player;
        if (const Kind kind = kinds.emplace(player.name, player.kind).first->second; kind != player.kind) {
          throw Error("\"{}\" is {} here but {} in another graph; one name cannot have two kinds", player.name,
                      name_of(player.kind), name_of(kind));
        }
      }
    } catch (const Error& error) {
      throw Error("{}: cannot be merged: {}", name, error.what());
    }
  }
  return schema;
}

/// The parts that a designer wrote, in the terms of `schema`.
Chain written_parts(const CloneFile& clone, const Schema& schema) {
  Chain chain{.ranked = clone.chain.ranked && !clone.chain.action.derived};
  if (!clone.chain.action.derived) chain.action = clone.chain.action;
  if (!clone.chain.timing.derived) chain.timing = clone.chain.timing;
  for (Levels* part : {&chain.action, &chain.timing}) {
    for (Level& level : part->levels) {
      for (Tolerance& tolerance : level.tolerances) {
        if (!tolerance.feature.has_attribute()) continue;
        const std::string& name = clone.graph.schema().attributes[tolerance.feature.attribute].name;
        tolerance.feature.attribute = static_cast<std::uint16_t>(*find_attribute(schema, name));
      }
      std::ranges::sort(level.tolerances, {}, &Tolerance::feature);
    }
  }
  return chain;
}

Chain kept_chain(std::span<const NamedClone> clones, const Schema& schema, std::optional<std::string>& from) {
  Chain kept;
  for (const auto& [name, clone] : clones) {
    Chain written = written_parts(clone, schema);
    if (written.action.derived && written.timing.derived) continue;
    if (from && written != kept) {
      throw Error("{} and {} have different hand-written chains; choose one with --chain FILE, or --derive", *from,
                  name);
    }
    kept = std::move(written);
    if (!from) from = name;
  }
  return kept;
}

bool frames_overlap(const Track& a, const Track& b) {
  return a.size() > 0 && b.size() > 0 && a.numbers.front() <= b.numbers.back() && b.numbers.front() <= a.numbers.back();
}

/// `namesakes` are the tracks so far of the same match and player. Those that are alike within one graph stay apart.
void add_track(std::vector<Shared>& namesakes, const NamedClone& owner, Source source, std::vector<Case> cases) {
  const std::uint64_t print = fingerprint(source.track);
  auto same = std::ranges::find_if(namesakes, [&](const Shared& known) {
    return known.fingerprint == print && !known.cases.contains(&owner) &&
           known.source.track.controls == source.track.controls && known.source.track.starts == source.track.starts;
  });
  if (same == namesakes.end()) same = namesakes.insert(same, {std::move(source), print});
  same->cases[&owner] = std::move(cases);
}

void warn_of_overlap(const std::vector<Shared>& namesakes, const Warn& warn) {
  const Source& first = namesakes.front().source;
  if (is_made_up(first.track.player)) return;
  for (const Shared& a : namesakes) {
    for (const Shared& b : namesakes) {
      const NamedClone* owner = a.cases.begin()->first;
      if (b.cases.contains(owner) || !frames_overlap(a.source.track, b.source.track)) continue;
      warn(
          fmt::format("{} and {} have different tracks of {} in match \"{}\"; both are kept, so any play that they "
                      "share counts twice",
                      owner->name, b.cases.begin()->first->name, first.track.player.name, first.match));
      return;
    }
  }
}

std::vector<Case> common_cases(const Shared& track, std::size_t& dropped) {
  std::map<std::uint32_t, std::vector<Case>> versions;
  for (const auto& [owner, cases] : track.cases) {
    for (const Case& kept : cases) versions[kept.first].push_back(kept);
  }
  std::vector<Case> common;
  for (const auto& [first, cases] : versions) {
    if (cases.size() < track.cases.size()) {
      ++dropped;
      continue;
    }
    std::set<double> learned;
    for (const Case& kept : cases) learned.insert(kept.weight);
    learned.erase(1);
    double weight = 1;
    for (const double one : learned) weight *= std::pow(one, 1 / static_cast<double>(learned.size()));
    common.push_back(cases.front());
    common.back().weight = std::min(weight, max_weight);
  }
  return common;
}

}  // namespace

Merger merge_clones(std::vector<NamedClone> clones, const MergeSettings& settings, const Warn& warn,
                    const Progress& progress) {
  // Tracks, and through them the schema's actions, come in the order that learn_clone() gives them.
  std::ranges::stable_sort(clones, {}, [](const NamedClone& one) {
    return std::pair(first_track(one.clone.graph), one.clone.graph.schema().actions);
  });
  const Schema schema = merged_schema(clones);
  Merger merger{.clone = {ActingGraph(schema)}};
  Chain chain;
  if (settings.chain_file) {
    chain = read_chain(*settings.chain_file, schema);
    features_of(chain);  // Refuses one that needs more history than a clone keeps.
  } else if (!settings.derive) {
    chain = kept_chain(clones, schema, merger.chain_from);
  }

  std::map<TrackName, std::vector<Shared>> tracks;
  for (const NamedClone& named : clones) {
    std::vector<std::vector<Case>> cases = cases_by_source(named.clone.graph);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const Source& source = named.clone.graph.sources()[i];
      add_track(tracks[{source.match, source.track.player}], named, {source.match, conformed(source.track, schema)},
                std::move(cases[i]));
    }
  }
  ActingGraph& graph = merger.clone.graph;
  for (auto& [name, namesakes] : tracks) {
    std::ranges::stable_sort(namesakes, {}, [](const Shared& one) {
      return std::tie(one.source.track.numbers, one.source.track.actions, one.fingerprint);
    });
    warn_of_overlap(namesakes, warn);
    for (Shared& track : namesakes) {
      merger.shared_tracks += track.cases.size() > 1 ? 1 : 0;
      const std::vector<Case> cases = common_cases(track, merger.dropped_cases);
      graph.restore(std::move(track.source), cases);
    }
  }
  if (graph.cases().empty()) throw Error("every case is dropped in one of these graphs, so a clone could not act");
  merger.weighted_cases = std::ranges::count_if(graph.cases(), [](const Case& kept) { return kept.weight != 1; });
  merger.clone.chain = derive_chain(graph, std::move(chain), progress);
  return merger;
}

}  // namespace understudy
