#include "believability/tells/tells.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "believability/tells/charts.hpp"
#include "believability/tells/echoes.hpp"
#include "believability/tells/phrasing.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_sightings = 3;

/// The index of the last frame that shows the occasion.
std::size_t end_of(const Timeline& timeline, const HabitQuestion& question, const Occasion& occasion) {
  if (question.topic == TellTopic::place) return occasion.frame + occasion.weight - 1;
  if (question.topic == TellTopic::reaction) return occasion.frame + question.within;
  return occasion.frame + std::max(timeline.all[occasion.moment].hold, 1U) - 1;
}

/// One from each of the tracks that show it most. What the suspects do less is shown by the occasions that they let
/// pass or, where any moment would be one, by the reference doing it.
std::vector<Sighting> sightings_of(const Timeline& timeline, const Contrast& contrast,
                                   std::span<const Occasion> occasions, const AnswerCounts& counts) {
  const HabitQuestion& question = *contrast.question;
  const bool less = contrast.gap() < 0;
  const bool anytime = question.topic == TellTopic::use || question.topic == TellTopic::place;
  const CorpusSide side = less && anytime ? CorpusSide::reference : CorpusSide::suspect;
  const bool done = !less || anytime;

  std::vector<std::pair<std::uint32_t, std::uint32_t>> tracks;
  for (std::size_t i = 0; i < counts.rows().size(); ++i) {
    const AnswerCounts::Row& row = counts.rows()[i];
    const std::uint32_t times = counts.times(i, contrast.answer);
    const std::uint32_t shown = done ? times : row.occasions - times;
    if (shown > 0 && timeline.side(row.recording) == side) tracks.emplace_back(shown, row.recording);
  }
  std::ranges::sort(tracks, std::greater());
  tracks.resize(std::min(tracks.size(), most_sightings));

  std::vector<Sighting> sightings;
  for (const auto& track : tracks) {
    std::vector<Occasion> shown;
    std::ranges::copy_if(std::ranges::equal_range(occasions, track.second, {}, &Occasion::recording),
                         std::back_inserter(shown),
                         [&](const Occasion& occasion) { return occasion.has(contrast.answer) == done; });
    const Occasion& chosen = question.topic == TellTopic::place
                                 ? *std::ranges::max_element(shown, {}, &Occasion::weight)
                                 : shown[shown.size() / 2];
    const std::vector<std::int64_t>& numbers = timeline.corpus.recordings[track.second].numbers;
    const std::size_t last = std::min(end_of(timeline, question, chosen), numbers.size() - 1);
    sightings.push_back({track.second, numbers[chosen.frame], numbers[last], done});
  }
  return sightings;
}

Tell tell_of(const Timeline& timeline, const Cause& cause, const std::string& reference) {
  const Contrast& contrast = cause.contrast;
  const HabitQuestion& question = *contrast.question;
  std::vector<Occasion> occasions;
  find_occasions(timeline, question, occasions);
  const AnswerCounts counts(occasions);
  Tell tell{.topic = question.topic,
            .sentence = sentence_of(timeline, contrast, reference),
            .suspect = contrast.suspect,
            .reference = contrast.reference,
            .separation = contrast.separation,
            .sightings = sightings_of(timeline, contrast, occasions, counts),
            .setting = setting_chart(timeline, contrast, counts),
            .spread = spread_chart(timeline, contrast, counts)};
  const Schema& schema = timeline.corpus.schema;
  const std::size_t action = question.answered_by_actions() ? contrast.answer : question.action;
  if (action != any_action) tell.action = schema.actions[timeline.actions[action]];
  if (question.has_attribute()) tell.attribute = schema.attributes[question.attribute].name;
  for (const Contrast& echo : cause.echoes) tell.echoes.push_back(sentence_of(timeline, echo, reference));
  return tell;
}

}  // namespace

Tells find_tells(const Corpus& corpus, const TellSettings& settings) {
  const Timeline timeline = timeline_of(corpus, settings.threads);
  const std::vector<HabitQuestion> questions = questions_about(timeline);
  Tells tells;
  const std::vector<Cause> causes = rank_causes(
      timeline, find_contrasts(timeline, questions, settings.threads, tells.tested), settings.most, settings.threads);
  const std::string reference = side_name(corpus, CorpusSide::reference);
  tells.ranked.resize(causes.size());
  parallel_for(causes.size(), settings.threads,
               [&](std::size_t i) { tells.ranked[i] = tell_of(timeline, causes[i], reference); });
  return tells;
}

}  // namespace understudy
