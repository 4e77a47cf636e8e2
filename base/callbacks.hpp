#pragma once

#include <functional>
#include <string>

namespace understudy {

/// Told the share of a long job that is done, from 0 to 1, by any thread. May be empty.
using Progress = std::function<void(double)>;

/// Told of something that the user should know but that does not stop the job.
using Warn = std::function<void(const std::string&)>;

}  // namespace understudy
