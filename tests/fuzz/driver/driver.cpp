// Joins libFuzzer to the target that UNDERSTUDY_FUZZ_TARGET names.

#include <cstdint>

#include "base/error.hpp"
#include "tests/fuzz/targets/targets.hpp"

using namespace understudy;

/// Given `--seeds=FOLDER`, which libFuzzer passes over, it first writes the target's seeds there.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  constexpr std::string_view flag = "--seeds=";
  for (int i = 1; i < *count; ++i) {
    const std::string_view argument = (*arguments)[i];
    if (!argument.starts_with(flag)) continue;
    int number = 0;
    for (const std::string& seed : fuzz::UNDERSTUDY_FUZZ_TARGET.seeds()) {
      const fs::path file = fs::path(argument.substr(flag.size())) / fmt::format("seed-{}", ++number);
      fs::remove(file);
      write_file(file, seed);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    fuzz::UNDERSTUDY_FUZZ_TARGET.read({reinterpret_cast<const char*>(bytes), size});
  } catch (const Error&) {
    // A refusal is a right answer. Any other exception is a finding.
  }
  return 0;
}
