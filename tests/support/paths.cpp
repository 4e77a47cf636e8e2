#include "tests/support/paths.hpp"

#include <cstdlib>

#include "base/error.hpp"

namespace understudy::test {

TempDir::TempDir() {
  std::string pattern = (fs::temp_directory_path() / "understudy-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot make {}", pattern);
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path source_dir() { return UNDERSTUDY_SOURCE_DIR; }

fs::path program_path() { return fs::path(UNDERSTUDY_BINARY_DIR) / "understudy"; }

fs::path data_dir() {
  const char* chosen = std::getenv("UNDERSTUDY_DATA");
  return chosen != nullptr ? fs::path(chosen) : source_dir() / "../shared/data";
}

std::string contents(const fs::path& file) { return read_file(file, 1 << 30); }

}  // namespace understudy::test
