#pragma once

#include "believability/tells/tells.hpp"

// `counts` are those of the contrast's question.
namespace understudy {

/// The contrast among its neighbours: the other actions, hold times, reaction times or ranges.
TellChart setting_chart(const Timeline& timeline, const Contrast& contrast, const AnswerCounts& counts);

/// A histogram of its figure over each side's tracks.
TellChart spread_chart(const Timeline& timeline, const Contrast& contrast, const AnswerCounts& counts);

}  // namespace understudy
