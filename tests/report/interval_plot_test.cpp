#include "report/interval_plot.hpp"

#include "report/markup.hpp"
#include "report/text_table.hpp"
#include "tests/support/catch.hpp"

namespace understudy {
namespace {

TEST_CASE("an interval plot draws its bars to scale, and stops them at the ends of its axis") {
  const IntervalPlot plot{.rows = {{.label = "<a>", .value = 0, .outer = {{-10, 80}}, .inner = {{-5, 10}}}},
                          .axis = {-50, 50},
                          .unit = "%"};
  CHECK_THAT(draw(plot).svg, contains("M200.0 20.0L500.0 20.0") && contains("M225.0 20.0L300.0 20.0") &&
                                 contains(">−50%<") && contains(">&lt;a&gt;<"));
}

TEST_CASE("a table as text aligns words left and numbers right") {
  const Table table{{{"Name"}, {"σ", true}}, {{{isolated("Zoë")}, {"−1.5"}}, {{"Robert"}, {""}}}};
  CHECK(as_text(table) == "  Name       σ\n  Zoë     −1.5\n  Robert");
}

}  // namespace
}  // namespace understudy
