#pragma once

#include "believability/study/catalogue.hpp"

namespace understudy::serving {

/// Held by a study's server, and by whatever changes its clips. It ends with the process, however that ends.
class FolderLock {
 public:
  /// Throws Error if it is taken.
  explicit FolderLock(const StudyFolder& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  static bool is_taken(const StudyFolder& folder);

 private:
  int descriptor_;
};

}  // namespace understudy::serving
