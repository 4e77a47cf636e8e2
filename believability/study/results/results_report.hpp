#pragma once

#include "believability/study/results/results.hpp"
#include "report/page.hpp"

namespace understudy::results {

/// It holds judges' codes and reasons, but no participant id and no answer to the study's questions.
Page results_report(const Poll& poll, const Results& results);

}  // namespace understudy::results
