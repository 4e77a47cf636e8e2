#include "view/training/lesson.hpp"

#include <algorithm>
#include <set>

#include "agents/clone_entrant.hpp"
#include "base/error.hpp"
#include "base/publication.hpp"
#include "replay/learning/learn.hpp"

namespace understudy {
namespace {

bool has_all(const ActingGraph& graph, std::span<const Source> play) {
  std::set<std::pair<std::string_view, Player>> known;
  for (const Source& source : graph.sources()) known.emplace(source.match, source.track.player);
  return std::ranges::all_of(play, [&](const Source& source) {
    return known.contains({source.match, source.track.player});
  });
}

/// Whether it is just what the earliest of `play` teaches, so that replacing it loses nothing.
bool is_plain(const CloneFile& clone, std::span<const Source> play) {
  const std::span<const Source> sources = clone.graph.sources();
  if (!clone.chain.action.derived || !clone.chain.timing.derived || sources.size() > play.size()) return false;
  std::vector<std::size_t> counts(sources.size());
  for (const Case& kept : clone.graph.cases()) {
    if (kept.weight != 1) return false;
    ++counts[kept.source];
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Track& track = play[i].track;
    if (sources[i].match != play[i].match || sources[i].track.player != track.player ||
        fingerprint(sources[i].track) != fingerprint(track) || counts[i] != samples_of(track).size()) {
      return false;
    }
  }
  return true;
}

}  // namespace

GraphGrowth growth_of(const ActingGraph& graph) {
  GraphGrowth growth{graph.node_count(), graph.edge_count(), std::vector<GraphGrowth::Step>(graph.sources().size())};
  for (const std::string& action : graph.schema().actions) growth.habits.push_back({action});
  for (const Case& kept : graph.cases()) {
    ++growth.steps[kept.source].cases;
    ++growth.habits[kept.action].cases;
    if (kept.source + 1 == growth.steps.size()) ++growth.habits[kept.action].from_last_match;
  }
  GraphGrowth::Step total;
  for (std::size_t i = 0; i < growth.steps.size(); ++i) {
    total.frames += graph.sources()[i].track.size();
    total.cases += growth.steps[i].cases;
    growth.steps[i] = total;
  }
  std::erase_if(growth.habits, [](const GraphGrowth::Habit& habit) { return habit.cases == 0; });
  std::ranges::stable_sort(growth.habits, std::greater(), &GraphGrowth::Habit::cases);
  return growth;
}

Lesson bring_up_to_date(const fs::path& path, std::vector<Source> play, const Schema& schema,
                        const Progress& progress) {
  Lesson lesson;
  std::error_code ignored;
  const fs::file_time_type written = fs::last_write_time(path, ignored);
  std::optional<CloneFile> clone;
  try {
    if (fs::exists(path, ignored)) clone = load_clone_for(schema, path);
  } catch (const Error& error) {
    if (play.empty()) lesson.fault = error.what();
  }
  const bool plain = clone && is_plain(*clone, play);

  if (!play.empty() && !(clone && has_all(clone->graph, play))) {
    clone.reset();
    clone = learn_clone(std::move(play), {}, progress);
    lesson.learned = true;
    try {
      Publication graph;
      save_clone(*clone, path);
      // Another command may have written it while this one was learning.
      const bool replaceable = plain && fs::last_write_time(path, ignored) == written;
      std::optional<fs::path> kept;
      if (fs::is_regular_file(path, ignored) && !replaceable) kept = graph.keep(path);
      graph.publish();
      lesson.kept = kept;
    } catch (const Error& error) {
      lesson.fault = error.what();
    }
  }
  if (!clone) return lesson;
  lesson.altered = !lesson.learned && !plain;
  lesson.index = std::make_shared<const CaseIndex>(clone->graph, clone->chain);
  lesson.blank_log.emplace(clone->graph, clone->chain, clone_name(path));
  lesson.trainers = trainers_of(clone->graph);
  lesson.growth = growth_of(clone->graph);
  return lesson;
}

std::string graph_file_name(const std::string& player) {
  const bool fit =
      player.find('/') == std::string::npos && player[0] != '-' && player[0] != '.' && player.size() <= 100;
  return (fit ? player : safe_file_name(player)) + ".graph";
}

}  // namespace understudy
