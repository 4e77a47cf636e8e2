#pragma once

#include "app/command.hpp"

namespace understudy {

struct Invocation {
  Command* command = nullptr;  ///< With its options filled in. Null if help or the version was printed instead.
  bool json = false;
};

/// Throws Error at bad usage.
Invocation parse_command_line(int argc, const char* const* argv);

}  // namespace understudy
