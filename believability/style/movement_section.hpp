#pragma once

#include <span>

#include "believability/style/analysis.hpp"
#include "report/page.hpp"

namespace understudy {

/// The movement fingerprints of those `shown`. It has no blocks if none of them has one.
Section movement_section(const StyleAnalysis& analysis, std::span<const std::size_t> shown);

}  // namespace understudy
