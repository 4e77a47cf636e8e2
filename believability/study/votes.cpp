#include "believability/study/votes.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace understudy {

std::optional<std::string> exclusion_of(const Judge& judge, const Rules& rules) {
  if (judge.failed_checks > rules.max_failed_checks)
    return fmt::format("failed {}", counted(judge.failed_checks, "attention check"));
  if (judge.trials == 0) return "answered no trial";
  if (judge.trials < rules.min_trials) return fmt::format("answered only {}", counted(judge.trials, "trial"));
  return std::nullopt;
}

}  // namespace understudy
