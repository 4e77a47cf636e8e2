#pragma once

#include <string>
#include <vector>

#include "believability/detector/corpus.hpp"

namespace understudy {

/// What in this comparison could make its AUC mislead, as messages for the user.
std::vector<std::string> cautions_about(const Corpus& corpus);

}  // namespace understudy
