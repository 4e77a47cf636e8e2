#include "tests/support/catch.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/paths.hpp"

namespace understudy::test {
namespace {

TEST_CASE("the commands of docs/your-own-game.md run as written") {
  const std::string page = contents(source_dir() / "docs/your-own-game.md");
  std::string script;
  for (std::size_t at = 0; (at = page.find("```sh\n", at)) != std::string::npos;) {
    at += 6;
    script += page.substr(at, page.find("```", at) - at);
  }
  const TempDir root;
  fs::create_directory_symlink(source_dir() / "examples", root / "examples");
  fs::create_directory_symlink(program_path().parent_path(), root / "build");
  const ProgramResult result = run_program({"bash", "-ec", "cd \"$0\"\n" + script, root.path()});
  INFO(result.err);
  REQUIRE(result.exit_code == 0);
  CHECK_THAT(result.err, contains("\"muzzle_flash\" gives away the control \"fire\""));
  CHECK_THAT(result.out, contains("Imported 8 matches"));
}

TEST_CASE("import --dry-run prints a schema file, writes nothing, and flags override the file") {
  const TempDir folder;
  write_file(folder / "pad.csv", "player,t,x,y,a,b,slot\nann,0,0,0,0,1,1\nann,0.5,0.75,0,1,0,2\n");
  const ProgramResult dry = run({"import", folder / "pad.csv", "--dry-run", "--out", folder / "takes", "--fps", "4",
                                 "--time", "t", "--time-unit", "s", "--button", "a", "--button", "jump=b"});
  REQUIRE(dry.exit_code == 0);
  CHECK_FALSE(fs::exists(folder / "takes"));
  write_file(folder / "pad.toml", dry.out);

  const auto same = run_json({"import", folder / "pad.csv", "--schema", folder / "pad.toml", "--dry-run"});
  CHECK(same["schema"] == dry.out);
  CHECK(same["frames"] == 3);
  CHECK(same["actions"] == nlohmann::json{"a", "jump"});

  const auto other = run_json({"import", folder / "pad.csv", "--schema", folder / "pad.toml", "--out", folder / "takes",
                               "--fps", "10", "--stick", "go=x,y", "--ignore", "b", "--category", "slot"});
  CHECK(other["frames"] == 6);
  CHECK(other["actions"] == nlohmann::json{"go:E+a", "idle"});
  CHECK(other["controls"] == nlohmann::json{"a", "go_x", "go_y"});
  CHECK(other["numbers"].empty());
  CHECK(other["categories"] == nlohmann::json{"slot"});
}

TEST_CASE("import --dry-run shows the columns of a log that names neither player nor action") {
  const TempDir folder;
  const std::string log = GENERATE("who,hp\nann,3\n", "Session 4\nwho;hp\nann;3\n", R"({"who":"ann","hp":3})");
  write_file(folder / "a.log", log);
  const ProgramResult result = run({"import", folder / "a.log", "--dry-run"});
  CHECK(result.exit_code == 0);
  CHECK_THAT(result.out, contains("\"hp\",") && contains("\"who\","));
  CHECK_THAT(result.err, contains("no column names the player") && contains("no row has an action"));
  CHECK_THAT(run({"import", folder / "a.log"}).err, contains("--out is required"));
}

TEST_CASE("info gives a control's range in the game's own units") {
  const TempDir folder;
  write_file(folder / "a.csv", "player,action,control:x\nann,go,-0.25\nann,go,1.5\n");
  run_json({"import", folder / "a.csv", "--out", folder.path()});
  CHECK_THAT(run_json({"info", folder / "a.take"}).dump(),
             contains(R"({"high":1.5,"low":-0.25,"name":"x","step":0.01})"));
}

}  // namespace
}  // namespace understudy::test
