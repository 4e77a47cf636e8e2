#pragma once

#include <map>
#include <string>
#include <vector>

#include "believability/study/catalogue.hpp"

namespace understudy {

/// Sentences on each way in which something other than the play tells a judge a player's kind: their corner, their
/// opponent, the clip's length, its label, or the format of the video that it came from, given by clip id in `formats`.
/// `opponents` names, likewise, those who are not among a clip's players.
std::vector<std::string> find_leaks(const Catalogue& catalogue, const std::map<std::string, std::string>& formats = {},
                                    const std::map<std::string, std::string>& opponents = {});

}  // namespace understudy
