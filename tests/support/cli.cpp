#include "tests/support/cli.hpp"

#include "base/error.hpp"
#include "tests/support/paths.hpp"

namespace understudy::test {

ProgramResult run(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program_path());
  return run_program(arguments);
}

nlohmann::json run_json(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const ProgramResult result = run(std::move(arguments));
  if (result.exit_code != 0) throw Error("understudy exited with {}: {}", result.exit_code, result.err);
  return nlohmann::json::parse(result.out);
}

ProgramResult run_capped([[maybe_unused]] std::size_t megabytes, const std::vector<std::string>& arguments,
                         [[maybe_unused]] unsigned cpu_seconds) {
#ifdef UNDERSTUDY_SANITIZED
  return run(arguments);
#else
  std::vector<std::string> capped{"prlimit", fmt::format("--as={}", megabytes << 20),
                                  fmt::format("--cpu={}", cpu_seconds), program_path()};
  capped.insert(capped.end(), arguments.begin(), arguments.end());
  return run_program(capped);
#endif
}

}  // namespace understudy::test
