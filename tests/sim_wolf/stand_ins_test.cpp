#include "tests/sim_wolf/runs.hpp"
#include "tests/support/catch.hpp"

namespace understudy::wolf {
namespace {

TEST_CASE("stand-ins clear the castle") {
  for (const std::string_view name : stand_in_names()) {
    CHECK(test::stand_in_run(name, {.level = &castle_level()}, 1).ending == World::Ending::cleared);
  }
}

}  // namespace
}  // namespace understudy::wolf
