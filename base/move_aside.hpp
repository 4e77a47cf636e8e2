#pragma once

#include <system_error>

#include "base/error.hpp"
#include "base/files.hpp"

namespace understudy {

/// Renames NAME.EXT to NAME.kept.EXT, or the next such name that is free, and returns it. Throws Error if it cannot.
inline fs::path move_aside(const fs::path& file) {
  fs::path kept = unused_path(file.parent_path(), file.stem().string() + ".kept", file.extension().string());
  std::error_code failure;
  fs::rename(file, kept, failure);
  if (failure) throw Error("{}: cannot keep it as {}: {}", file.string(), kept.string(), failure.message());
  return kept;
}

}  // namespace understudy
