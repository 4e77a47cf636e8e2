#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/host/process.hpp"

namespace understudy::test {

/// Runs `understudy ARGUMENTS`.
ProgramResult run(std::vector<std::string> arguments);

/// Runs it with --json and returns the object. Throws, with what it printed, unless it exits with 0.
nlohmann::json run_json(std::vector<std::string> arguments);

/// Runs it with at most `megabytes` of address space and `cpu_seconds`; uncapped under sanitizers, which reserve
/// terabytes.
ProgramResult run_capped(std::size_t megabytes, const std::vector<std::string>& arguments, unsigned cpu_seconds = 600);

}  // namespace understudy::test
