#pragma once

#include <stdexcept>
#include <string>

namespace understudy::serving {

/// A request that is not granted, and has changed nothing. Its message is a sentence for the judge.
struct Refusal : std::runtime_error {
  Refusal(int http_status, const char* error_code, const std::string& message)
      : std::runtime_error(message), status(http_status), code(error_code) {}

  int status;
  const char* code;
};

}  // namespace understudy::serving
