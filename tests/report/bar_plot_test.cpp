#include "report/bar_plot.hpp"

#include "report/roc_plot.hpp"
#include "tests/support/catch.hpp"

namespace understudy {
namespace {

TEST_CASE("a bar plot draws its bars to scale, and none where there is no share") {
  const BarPlot plot{.title = "<t>", .pairs = {{"<a>", {0.5, 0.25}}, {"b", {std::nullopt, 0.0}}}};
  const std::string svg = draw(plot).svg;
  CHECK_THAT(svg, contains("M70.5 0.0H96.5V110.0") && contains("M98.5 55.0H124.5V110.0") && contains(">50%<"));
  CHECK_THAT(svg, !contains("M265.5") && !contains("M293.5"));
  CHECK_THAT(svg, contains(">&lt;t&gt;<") && contains(">&lt;a&gt;<"));
}

TEST_CASE("a ROC curve rises at a positive, moves right at a negative, and slants at a tie") {
  CHECK_THAT(draw(RocPlot{.positives = {2, 3}, .negatives = {2, 1}}).svg, contains("M0 132L0.0 66.0L66.0 0.0L132 0"));
}

}  // namespace
}  // namespace understudy
