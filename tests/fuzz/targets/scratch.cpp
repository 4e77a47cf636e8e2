#include "tests/fuzz/targets/scratch.hpp"

#include "tests/support/paths.hpp"

namespace understudy::fuzz {

fs::path scratch_path(std::string_view name) {
  static const test::TempDir folder;
  fs::remove_all(folder / name);
  return folder / name;
}

fs::path scratch_file(std::string_view name, std::string_view bytes) {
  fs::path path = scratch_path(name);
  OutputFile file(path, path);
  file.write(bytes);
  file.close();
  return path;
}

fs::path sample(std::string_view name) { return test::source_dir() / "tests/samples" / name; }

}  // namespace understudy::fuzz
