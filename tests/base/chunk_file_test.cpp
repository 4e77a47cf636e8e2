#include "base/chunk_file.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace understudy {
namespace {

constexpr FileFormat format{"TESTFILE", "sample", 2, "make another"};

std::string written(const FileFormat& as, bool finish) {
  const test::TempDir folder;
  {
    ChunkWriter writer(folder / "file", as, "file");
    writer.write("AAAA", "first");
    writer.write("BBBB", "other");
    writer.write("CCCC", "");
    writer.flush();
    if (finish) writer.finish();
  }
  return test::contents(folder / "file");
}

/// Each chunk's tag and payload, and "..." if the file is not whole.
std::string read_back(const std::string& bytes, OnDamage on_damage = OnDamage::refuse) {
  const test::TempDir folder;
  write_file(folder / "file", bytes);
  std::string seen;
  const bool whole =
      read_chunks(InputFile(folder / "file"), format, on_damage,
                  [&](std::string_view tag, std::string_view payload) { seen += fmt::format("{}={};", tag, payload); });
  return whole ? seen : seen + "...";
}

TEST_CASE("chunks come back in order") { CHECK(read_back(written(format, true)) == "AAAA=first;BBBB=other;CCCC=;"); }

TEST_CASE("any one flipped bit is refused") {
  const std::string bytes = written(format, true);
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string altered = bytes;
    altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ (1 << bit % 8));
    CHECK_THROWS_AS(read_back(altered), Error);
  }
}

TEST_CASE("a finished file that is cut anywhere is refused as truncated") {
  const std::string bytes = written(format, true);
  for (std::size_t size = 1; size < bytes.size(); ++size)
    CHECK_THROWS_WITH(read_back(bytes.substr(0, size)), contains("truncated"));
}

TEST_CASE("an unfinished file opens up to its last whole chunk") {
  const std::string bytes = written(format, false);
  CHECK(read_back(bytes) == "AAAA=first;BBBB=other;CCCC=;...");
  CHECK(read_back(bytes.substr(0, bytes.size() - 1)) == "AAAA=first;BBBB=other;...");
}

TEST_CASE("chunks that changed places are damage") {
  std::string bytes = written(format, true);
  const auto at = [&](const char* tag) { return bytes.begin() + static_cast<std::ptrdiff_t>(bytes.find(tag)); };
  std::rotate(at("AAAA"), at("BBBB"), at("CCCC"));
  CHECK_THROWS_WITH(read_back(bytes), contains("the chunk at byte 24 fails its checksum"));
}

TEST_CASE("salvage stops at the first damaged chunk") {
  std::string bytes = written(format, true);
  bytes[bytes.find("other")] = 'O';
  CHECK_THROWS_WITH(read_back(bytes), contains("make another"));
  CHECK(read_back(bytes, OnDamage::stop) == "AAAA=first;...");
}

TEST_CASE("empty, foreign, overlong and too-new files are each named as such") {
  CHECK_THROWS_WITH(read_back(""), contains("is empty"));
  CHECK_THROWS_WITH(read_back("player,action\n"), contains("is not an Understudy sample"));
  CHECK_THROWS_WITH(read_back(written(format, true) + "x"), contains("runs on"));
  CHECK_THROWS_WITH(read_back(written({format.magic, "sample", 3}, true)),
                    contains("version 3, but this Understudy reads up to version 2; upgrade it"));
}

TEST_CASE("a false length is refused before anything is allocated") {
  std::string text;
  std::vector<double> numbers;
  const std::string huge = pack(std::uint64_t{1} << 40, 1.0);
  CHECK_THROWS_WITH(unpack(huge, text), contains("longer than its chunk"));
  CHECK_THROWS_WITH(unpack(huge, numbers), contains("longer than its chunk"));
  CHECK_THROWS_WITH(unpack(pack(std::uint64_t{2}, 1.0), numbers), contains("ends too early"));
}

}  // namespace
}  // namespace understudy
