#include <algorithm>
#include <map>
#include <sstream>

#include "tests/limits/limit.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/cli.hpp"

namespace understudy::test {
namespace {

constexpr std::size_t cap_megabytes = 256;
/// A backstop, many times what the slowest refusal takes.
constexpr unsigned cap_cpu_seconds = 20;

std::vector<Limit> all_limits() {
  std::vector<Limit> all = limits_of_play();
  std::ranges::move(limits_of_settings(), std::back_inserter(all));
  return all;
}

/// The second cell of each row of the page's first table, by the first.
std::map<std::string, std::string> documented_limits() {
  constexpr std::string_view rule = "|---|---|\n";
  const std::string page = contents(source_dir() / "docs/limits.md");
  std::istringstream lines(page.substr(page.find(rule) + rule.size()));
  std::map<std::string, std::string> rows;
  for (std::string line; std::getline(lines, line) && line.starts_with("| ");) {
    const std::size_t bar = line.find(" | ");
    rows[line.substr(2, bar - 2)] = line.substr(bar + 3);
  }
  return rows;
}

TEST_CASE("docs/limits.md and these tests list the same limits") {
  std::map<std::string, std::string> rows = documented_limits();
  for (const Limit& limit : all_limits()) {
    CAPTURE(limit.of, rows[limit.of]);
    CHECK(rows[limit.of].starts_with(limit.stated));
    CHECK(!limit.excesses.empty());
    rows.erase(limit.of);
  }
  for (const auto& [of, stated] : rows) FAIL_CHECK("no test goes past this limit: " << of);
}

TEST_CASE("input past any limit is refused by name, in little memory") {
  for (const Limit& limit : all_limits()) {
    for (const Excess& excess : limit.excesses) {
      const TempDir folder;
      const Arguments command = excess.prepare(folder);
      CAPTURE(limit.of, command);
      const ProgramResult result = run_capped(cap_megabytes, command, cap_cpu_seconds);
      CHECK(result.exit_code == 2);
      CHECK_THAT(result.err, contains(excess.message));
    }
  }
}

}  // namespace
}  // namespace understudy::test
