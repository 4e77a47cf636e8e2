#include "capi/reasons.hpp"

#include "base/text.hpp"

namespace understudy::capi {
namespace {

std::string text_of(const understudy_explanation& why, bool turn_based) {
  constexpr std::size_t most_shown = 5;
  std::vector<std::string> odds;
  for (const understudy_candidate& one : std::span(why.candidates, why.candidate_count)) {
    const bool is_chosen = one.action_name == why.action_name;
    if (!is_chosen && (odds.size() >= most_shown || (!odds.empty() && one.probability < 0.005))) continue;
    odds.push_back(fmt::format("{} {:.0f}%", one.action_name, 100 * one.probability));
  }
  if (odds.size() < why.candidate_count) odds.push_back(counted(why.candidate_count - odds.size(), "other"));
  std::string text =
      fmt::format("It chose {}, as {} did in {} at frame {}.\n", why.action_name, why.player, why.match, why.frame);
  text += fmt::format("Level {} of {} matched {}.\n", why.level, why.level_count, counted(why.case_count, "case"));
  text += fmt::format("It drew from {}.", listed(odds));
  if (!turn_based) text += fmt::format("\nThe chance of starting anything then was {:.3f}.", why.start_probability);
  return text;
}

}  // namespace

Reasons::Reasons(const Explanation& told, const ActingGraph& graph, std::uint32_t chosen) {
  const Schema& schema = graph.schema();
  const Case& kept = graph.cases()[chosen];
  const Source& source = graph.sources()[kept.source];
  for (const Candidate& one : told.candidates)
    candidates_.push_back({schema.actions[one.action].c_str(), one.probability, one.weight});
  view_ = {.action_name = schema.actions[kept.action].c_str(),
           .player = source.track.player.name.c_str(),
           .match = source.match.c_str(),
           .frame = source.track.numbers[kept.first],
           .start_probability = told.start_probability,
           .level = told.matched + 1,
           .level_count = told.levels.size(),
           .case_count = told.levels[told.matched].cases,
           .candidate_count = candidates_.size(),
           .candidates = candidates_.data()};
  text_ = text_of(view_, schema.turn_based());
  view_.text = text_.c_str();
}

}  // namespace understudy::capi
