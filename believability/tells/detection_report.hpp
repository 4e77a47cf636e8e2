#pragma once

#include <functional>
#include <span>
#include <string>

#include "believability/detector/detection.hpp"
#include "believability/tells/tells.hpp"
#include "report/page.hpp"

namespace understudy {

/// The command line that plays a sighting; empty if its take cannot be replayed.
using WatchCommand = std::function<std::string(const Sighting&)>;

/// "frames 120 to 126", "turn 14".
std::string frames_phrase(const Schema& schema, const Sighting& sighting);

/// What to say in place of an empty list of tells.
std::string no_tells_sentence(const Tells& tells);

/// Both of its charts.
Figure tell_figure(const Corpus& corpus, const Tell& tell);

/// The verdict, the scores, the warnings and the tells.
Page detection_report(const Corpus& corpus, const Detection& detection, std::span<const std::string> warnings,
                      const Tells& tells, const WatchCommand& watch);

}  // namespace understudy
