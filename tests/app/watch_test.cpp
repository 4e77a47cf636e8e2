#include "capture/take_file.hpp"
#include "capture/take_set.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/cli.hpp"
#include "tests/view/desktop.hpp"

namespace understudy::test {
namespace {

/// A recorded fight of more than ten seconds.
struct Fight {
  Fight() {
    run_json({"match", "boxing", "scripted:brawler", "builtin", "--games", "1", "--option", "rounds=1", "--option",
              "round-seconds=12", "--out", folder.path()});
    path = find_takes({&folder.path(), 1}).at(0);
    take = load_take(path);
  }

  fs::path saved(const Take& changed) const {
    fs::path other = unused_path(folder.path(), "changed", ".take");
    save_take(changed, other);
    return other;
  }

  TempDir folder;
  fs::path path;
  Take take;
};

TEST_CASE_METHOD(Fight, "watch --verify passes a true take and names the first frame of an altered one") {
  const ProgramResult sound = run_headless({"watch", path, "--verify", "--json"});
  CHECK(sound.exit_code == 0);
  CHECK(nlohmann::json::parse(sound.out)["frames"] == take.tracks[0].size());

  take.tracks[1].rewards[400] += 1000;
  const fs::path altered = saved(take);
  const ProgramResult json = run_headless({"watch", altered, "--verify", "--json"});
  CHECK(json.exit_code == 1);
  CHECK(nlohmann::json::parse(json.out)["difference"]["frame"] == 400);
  CHECK_THAT(run_headless({"watch", altered, "--verify"}).out, contains("frame 400 differs: builtin-normal's reward"));
}

TEST_CASE_METHOD(Fight, "watch says why a take cannot be shown") {
  CHECK_THAT(run_headless({"watch", path}).err, contains("no display"));
  take.setup.reset();
  const fs::path imported = saved(take);
  const ProgramResult result = run_headless({"watch", imported, "--verify"});
  CHECK(result.exit_code == 2);
  CHECK_THAT(result.err, contains(imported.string() + ": it was imported"));
}

TEST_CASE_METHOD(Fight, "watch --video writes H.264 with one picture for each frame, under any name") {
  const fs::path clip = saved(trimmed(take, 5, 5.25));
  const std::string name = GENERATE("-y %d.mp4", "pipe:1.MKV");
  const ProgramResult made =
      run_program({"env", "--chdir", folder.path(), program_path(), "watch", clip, "--video=" + name});
  INFO(made.err);
  REQUIRE(made.exit_code == 0);
  const ProgramResult probed =
      run_program({"ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                   "stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_read_frames", folder / name});
  CHECK(probed.out == "h264,1280,720,yuv420p,60/1,15\n");
}

TEST_CASE_METHOD(Fight, "a video that cannot be made leaves nothing behind and harms no take") {
  const fs::path clip = saved(trimmed(take, 5, 5.1));
  const std::string before = contents(path);
  CHECK(run({"watch", clip, "--video", path}).exit_code == 2);
  CHECK(contents(path) == before);

  const fs::path video = folder / "videos/clip.mp4";
  const ProgramResult full = run_program({"prlimit", "--fsize=2000", program_path(), "watch", clip, "--video", video});
  CHECK(full.exit_code == 2);
  CHECK_THAT(full.err, contains(video.string() + ": cannot write it: File too large"));
  const ProgramResult missing = run_program({"env", "PATH=/nowhere", program_path(), "watch", clip, "--video", video});
  CHECK(missing.exit_code == 2);
  CHECK_THAT(missing.err, contains("ffmpeg"));
  CHECK_FALSE(fs::exists(video.parent_path()));
}

TEST_CASE_METHOD(Fight, "watch pauses, steps and seeks by keys and by clicking, in a window of any shape") {
  const auto last = static_cast<int>(take.tracks[0].size()) - 1;
  Desktop desktop;
  desktop.open({"watch", path});
  const auto expect_frame = [&](int frame) { desktop.wait_for_title(fmt::format("paused at frame {}", frame)); };

  desktop.press({"End"});
  expect_frame(last);
  desktop.press({"comma", "comma", "Left"});
  expect_frame(last - 302);
  desktop.press({"Home", "period", "Right"});
  expect_frame(301);

  // The picture is now 320 by 180, with 90 rows above it. The timeline lies at 92% of its height.
  desktop.xdotool({"windowsize", "--sync", desktop.window(), "320", "360", "windowmove", desktop.window(), "0", "0"});
  desktop.press({"period"});
  expect_frame(302);
  desktop.xdotool({"mousemove", "160", "255", "click", "1"});
  expect_frame(last / 2);

  desktop.press({"Up", "Up", "Up", "space"});
  expect_frame(last);
  desktop.press({"Escape"});
  CHECK(desktop.wait().exit_code == 0);
}

}  // namespace
}  // namespace understudy::test
