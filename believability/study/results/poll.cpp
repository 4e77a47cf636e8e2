#include "believability/study/results/poll.hpp"

#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "believability/study/serving/stored_votes.hpp"

namespace understudy::results {

Poll poll_of(const Study& study) {
  Poll poll{load_votes(study), study.settings.title, true};
  for (const Judge& judge : poll.judges) {
    if (const auto why = exclusion_of(judge, poll.rules)) poll.exclusions[judge.name] = *why;
  }
  // As in an export, so that both give the same figures.
  for (Vote& vote : poll.votes) {
    if (vote.seconds) vote.seconds = std::round(*vote.seconds * 100) / 100;
  }
  for (const Exhibit& exhibit : study.catalogue.exhibits) {
    for (const StudyClip& clip : exhibit.clips)
      poll.origins[clip.id] = fmt::format("{} at {}", clip.source, clock_time(clip.from));
  }
  if (const auto notice = overridden_rules_notice(study, poll.rules)) poll.notices.push_back(*notice);
  return poll;
}

}  // namespace understudy::results
