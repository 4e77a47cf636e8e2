#pragma once

#include <string>

#include "base/files.hpp"

namespace understudy::test {

/// A new folder that is removed with all in it.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

fs::path source_dir();
/// The `understudy` that was built with these tests.
fs::path program_path();
/// Real play: UNDERSTUDY_DATA, or ../shared/data. It may be absent.
fs::path data_dir();

std::string contents(const fs::path& file);

}  // namespace understudy::test
