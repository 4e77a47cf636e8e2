#include "base/files.hpp"

#include "base/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace understudy {
namespace {

TEST_CASE("a draft that is not published leaves the old file and nothing else") {
  const test::TempDir folder;
  write_file(folder / "a.txt", "old");
  {
    const Draft draft(folder / "a.txt");
    OutputFile file(draft.path(), "a.txt");
    file.write("new");
    file.close();
  }
  CHECK(test::contents(folder / "a.txt") == "old");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("no output replaces a take, whatever its name") {
  const test::TempDir folder;
  const std::string take = std::string(take_magic) + "frames";
  write_file(folder / "renamed.csv", take);
  write_file(folder / "damaged.take", "?");
  CHECK_THROWS_WITH(write_file(folder / "renamed.csv", "x"), contains("takes are never replaced"));
  CHECK_THROWS_WITH(write_file(folder / "damaged.take", "x"), contains("takes are never replaced"));
  CHECK_THROWS_WITH(write_file(folder.path(), "x"), contains("is a folder"));
  CHECK(test::contents(folder / "renamed.csv") == take);
}

TEST_CASE("a graph replaces only a graph, and nothing else replaces a graph or votes") {
  const test::TempDir folder;
  write_file(folder / "log", "player,action");
  write_file(folder / "graph", "\x89USGRPH\nold");
  write_file(folder / "votes", "SQLite format 3");
  CHECK_THROWS_WITH(write_file(folder / "log", "\x89USGRPH\nnew"), contains("another type of file"));
  CHECK_THROWS_WITH(write_file(folder / "graph", "a,b"), contains("another type of file"));
  CHECK_THROWS_WITH(write_file(folder / "votes", "a,b"), contains("another type of file"));
  write_file(folder / "graph", "\x89USGRPH\nnew");
  CHECK(test::contents(folder / "graph").ends_with("new"));
}

TEST_CASE("a file past the limit is refused") {
  const test::TempDir folder;
  write_file(folder / "a", "12345");
  CHECK(read_file(folder / "a", 5) == "12345");
  CHECK_THROWS_WITH(read_file(folder / "a", 4), contains("limit of 4 bytes"));
}

TEST_CASE("any text makes a harmless file name") {
  CHECK(safe_file_name("../../etc/passwd") == "etc-passwd");
  CHECK(safe_file_name("-rf *") == "rf");
  CHECK(safe_file_name("..") == "unnamed");
  CHECK(safe_file_name("José 2") == "José-2");
  CHECK(safe_file_name(std::string(63, 'a') + "éé") == std::string(63, 'a'));
}

TEST_CASE("an unused path counts up past the files that are there") {
  const test::TempDir folder;
  write_file(folder / "a.take", "");
  write_file(folder / "a-2.take", "");
  CHECK(unused_path(folder.path(), "a", ".take") == folder / "a-3.take");
  CHECK(unused_path(folder.path(), "b", ".take") == folder / "b.take");
}

TEST_CASE("a file that never reached the disk is removed, and one that did stays") {
  const test::TempDir folder;
  OutputFile(folder / "lost", "").write("a");
  OutputFile(folder / "kept", "").flush();
  CHECK(files_under(folder.path()) == std::vector{folder / "kept"});
}

TEST_CASE("a linked folder is searched, and only once") {
  const test::TempDir folder;
  write_file(folder / "elsewhere/a", "");
  write_file(folder / "takes/b", "");
  fs::create_directory_symlink("../elsewhere", folder / "takes/ann");
  fs::create_directory_symlink(".", folder / "takes/loop");
  CHECK(files_under(folder / "takes") == std::vector{folder / "takes/ann/a", folder / "takes/b"});
}

}  // namespace
}  // namespace understudy
