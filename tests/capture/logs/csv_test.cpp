#include "base/csv.hpp"

#include "tests/support/catch.hpp"

namespace understudy::test {
namespace {

TEST_CASE("A CSV cell is quoted only if need be, and never starts a formula") {
  CHECK(csv_cell("jab-2") == "jab-2");
  CHECK(csv_cell("'tis") == "'tis");
  CHECK(csv_cell("a,\"b\"") == "\"a,\"\"b\"\"\"");
  for (const std::string text : {"=1+1", "+1", "-1", "@sum", "\t=1", " =1", "'=1"}) {
    CHECK(csv_cell(text) == "\"'" + text + "\"");
    CHECK(csv_text("'" + text) == text);
  }
}

}  // namespace
}  // namespace understudy::test
