#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "tests/support/paths.hpp"

namespace understudy::test {

using Arguments = std::vector<std::string>;

/// One way to go past a limit.
struct Excess {
  std::string message;  ///< Part of the refusal, with the limit in it.
  /// Makes the input in `folder`, and returns the command that is to refuse it.
  std::function<Arguments(const TempDir& folder)> prepare;
};

/// A row of the table in docs/limits.md.
struct Limit {
  std::string of;
  std::string stated;  ///< How its second cell starts.
  std::vector<Excess> excesses;
};

/// Of takes, graphs and logs, and of what compares them.
std::vector<Limit> limits_of_play();
/// Of the files and flags that say what to do.
std::vector<Limit> limits_of_settings();

inline fs::path text_file(const fs::path& path, std::string_view text) {
  write_file(path, text);
  return path;
}

/// Zeros after `start`, which take no room on disk.
inline fs::path sparse_file(const fs::path& path, std::uintmax_t bytes, std::string_view start = {}) {
  fs::resize_file(text_file(path, start), bytes);
  return path;
}

/// `pattern` so many times, with 0, 1, 2... in place of any {0}.
inline std::string numbered(std::string_view pattern, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < times; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

}  // namespace understudy::test
