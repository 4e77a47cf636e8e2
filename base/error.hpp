#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace understudy {

/// A fault that the user can mend. The message says which file, where, what is wrong and what to do.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace understudy
