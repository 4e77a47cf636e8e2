#pragma once

#include "base/error.hpp"

namespace understudy {

/// What OutputFile throws if its name is taken, which the caller may mend by choosing another.
class FileExists : public Error {
 public:
  using Error::Error;
};

}  // namespace understudy
