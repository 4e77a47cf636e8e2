#include "tests/support/catch.hpp"
#include "tests/support/cli.hpp"

namespace understudy {
namespace {

TEST_CASE("every command has --help with an example, and --json") {
  const std::string command = GENERATE("demo", "play", "session", "recast", "match", "watch", "import", "export",
                                       "info", "trim", "learn", "score", "analyze");
  CHECK_THAT(test::run({"--help"}).out, contains("\n  " + command + " "));
  const ProgramResult help = test::run({command, "--help"});
  CHECK(help.exit_code == 0);
  CHECK_THAT(help.out, contains("Example:\n  understudy " + command) && contains("--json"));
}

TEST_CASE("bad usage exits with 2 and names the cause") {
  using Words = std::vector<std::string>;
  const auto [words, cause] = GENERATE(table<Words, std::string>({
      {Words{}, "name a command"},
      {Words{"lern"}, "there is no command \"lern\""},
      {Words{"learn", "takes"}, "--out is required"},
      {Words{"info", "no\x1b[2Jsuch"}, "no\\x1b[2Jsuch: cannot open it"},
      {Words{"match", "chess", "a", "b"}, "boxing"},
      {Words{"match", "boxing", "builtin"}, "needs 2 players, not 1"},
      {Words{"match", "boxing", "builtin", "brawler"}, "scripted:brawler"},
      {Words{"match", "boxing", "builtin", "builtin", "--games", "0"}, "--games must be from 1"},
      {Words{"match", "boxing", "builtin", "builtin", "--games", "1,000"}, "--games needs a whole number"},
      {Words{"match", "boxing", "builtin", "builtin", "--seed", "-1"}, "--seed needs a whole number from 0"},
      {Words{"match", "boxing", "builtin", "builtin", "--option", "rounds"}, "NAME=VALUE"},
  }));
  const ProgramResult result = test::run(words);
  CHECK(result.exit_code == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, contains(cause));
}

}  // namespace
}  // namespace understudy
