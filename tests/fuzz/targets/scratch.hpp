#pragma once

#include <string_view>

#include "base/files.hpp"

namespace understudy::fuzz {

/// A path where nothing is, in a folder that lasts as long as the process.
fs::path scratch_path(std::string_view name);
fs::path scratch_file(std::string_view name, std::string_view bytes);

/// A file of tests/samples.
fs::path sample(std::string_view name);

inline void ignore_warning(const std::string& /*message*/) {}

}  // namespace understudy::fuzz
