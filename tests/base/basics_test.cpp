#include <array>
#include <vector>

#include "base/error.hpp"
#include "base/host/process.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "tests/support/catch.hpp"

namespace understudy {
namespace {

TEST_CASE("random numbers follow SplitMix64's published sequence") {
  Random random(1234567);
  CHECK(random.next() == 6457827717110365317U);
  CHECK(random.next() == 3203168211198807973U);
  CHECK(random.next() == 9817491932198370423U);
}

TEST_CASE("between() is even over its whole range") {
  Random random(1);
  std::array<int, 5> seen{};
  for (int i = 0; i < 50'000; ++i) ++seen.at(random.between(-2, 2) + 2);
  for (const int count : seen) CHECK(count == Approx(10'000).margin(400));
}

TEST_CASE("parallel jobs each run once, and the lowest failure is the one thrown") {
  const unsigned threads = GENERATE(1U, 4U);
  std::vector<int> runs(100);
  parallel_for(runs.size(), threads, [&](std::size_t i) { ++runs[i]; });
  CHECK(runs == std::vector<int>(100, 1));
  const auto fail_from_7 = [](std::size_t i) {
    if (i >= 7) throw Error("job {}", i);
  };
  CHECK_THROWS_WITH(parallel_for(100, threads, fail_from_7), "job 7");
}

TEST_CASE("a program gets its arguments and input as they are") {
  CHECK(run_program({"printf", "%s", "$(x); 'a' *"}).out == "$(x); 'a' *");
  const std::string large(1 << 20, 'x');
  CHECK(run_program({"cat"}, large).out == large);
  CHECK(run_program({"false"}, large).exit_code == 1);
  CHECK_THROWS_WITH(run_program({"no-such-program"}), contains("is not installed"));
}

TEST_CASE("counts, lists and times read as English") {
  CHECK(counted(1, "take") == "1 take");
  CHECK(counted(1234567, "match", "matches") == "1,234,567 matches");
  const std::vector<std::string> names{"a", "b", "c"};
  CHECK(listed(names, "or") == "a, b or c");
  CHECK(listed(names, "and", 2) == "a, b and 1 more");
  CHECK(clock_time(125.9) == "2:05");
}

}  // namespace
}  // namespace understudy
