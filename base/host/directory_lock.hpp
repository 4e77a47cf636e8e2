#pragma once

#include <string_view>

#include "base/files.hpp"

namespace understudy {

/// Keeps other processes that ask for it away from a folder. It ends with this process, however that ends.
class DirectoryLock {
 public:
  /// Throws Error if the folder is missing or locked. `holder` is the command that the message blames.
  DirectoryLock(const fs::path& folder, std::string_view holder);
  ~DirectoryLock();
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;

  static bool is_taken(const fs::path& folder);

 private:
  int descriptor_;
};

}  // namespace understudy
