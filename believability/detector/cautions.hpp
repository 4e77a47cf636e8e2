#pragma once

#include <string>
#include <vector>

#include "believability/detector/corpus.hpp"

namespace understudy {

/// What in this comparison could make its AUC mislead, as messages for the user.
std::vector<std::string> cautions_about(const Corpus& corpus);

/// Whether a clone learned from a take that it is compared with.
bool is_flattered(const Corpus& corpus);

}  // namespace understudy
