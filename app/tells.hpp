#pragma once

#include "app/console.hpp"
#include "believability/tells/detection_report.hpp"

namespace understudy {

/// Gives `understudy watch TAKE --from FRAME` for a built-in game. The corpus must outlive it.
WatchCommand watch_command(const Corpus& corpus);

/// Each tell, with the first place to see it.
void say_tells(const Corpus& corpus, const Tells& tells, Console& console);

Json tells_json(const Corpus& corpus, const Tells& tells);

}  // namespace understudy
