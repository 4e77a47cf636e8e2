#pragma once

#include "app/command.hpp"

namespace understudy {

/// --threads, which never changes a command's result.
class ThreadsFlag {
 public:
  /// `work` goes on from "How many", as in "matches to play".
  Option option(std::string_view work, std::vector<std::string> excludes = {}) {
    return {.name = "--threads",
            .target = &given_,
            .help = fmt::format("How many {} at once; the result is the same (default: one for each core)", work),
            .value_name = "N",
            .range = {{1, 1024}},
            .excludes = std::move(excludes)};
  }

  /// For parallel_for(), where 0 is one for each core.
  unsigned count() const { return static_cast<unsigned>(given_.value_or(0)); }

 private:
  std::optional<std::int64_t> given_;
};

}  // namespace understudy
