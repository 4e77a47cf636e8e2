#pragma once

#include <string>

#include "base/callbacks.hpp"
#include "believability/style/analysis.hpp"
#include "report/page.hpp"

namespace understudy {

/// The caller's own words for the top of a report, as plain text. Either may be empty.
struct Preface {
  std::string title;
  std::string introduction;
};

/// Without Graphviz it warns, and the page says why it has no map.
Page style_report(const StyleAnalysis& analysis, const Preface& preface, const Warn& warn);

}  // namespace understudy
