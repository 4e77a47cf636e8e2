#include "tests/support/catch.hpp"
#include "tests/support/cli.hpp"

namespace understudy {
namespace {

std::string completed(const std::string& line) { return test::run({"completion", "--line", line}).out; }

TEST_CASE("completion offers commands, flags and choices, and leaves files to the shell") {
  CHECK(completed("understudy i") == "identify\nimport\ninfo\n");
  CHECK(completed("understudy graph ex") == "explain\nexport\n");
  CHECK(completed("understudy study serve lab --po") == "--port\n");
  CHECK(completed("understudy match --games 3 ") == "boxing\nwolf\n");
  CHECK(completed("understudy analyze takes --by ") == "player\ntrack\n");
  CHECK(completed("understudy match boxing ").empty());
  CHECK(completed("understudy learn takes --out ").empty());
  CHECK(completed("understudy nonsense --").empty());
}

}  // namespace
}  // namespace understudy
