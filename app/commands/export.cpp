#include "capture/logs/export.hpp"

#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/shell_word.hpp"
#include "base/text.hpp"

namespace understudy {
namespace {

class Export : public Command {
 public:
  std::vector<Option> options() override {
    return {{"TAKES", &takes_, "Takes, or folders of them", "", true},
            {"--out", &out_, "The log: .csv or .jsonl, then optionally .gz", "LOG.csv", true}};
  }

  Exit run(Console& console) override {
    const ExportSummary summary = export_log(takes_, out_, console.warner(), console.progress("Exporting"));
    console.say("Exported {} to {}: {}, {}.", counted(summary.matches, "match", "matches"), out_.string(),
                counted(summary.tracks, "track"), counted(summary.frames, "row"));
    std::string flags = summary.fps == 0 ? "--turn-based" : fmt::format("--fps {}", summary.fps);
    if (const Pose& pose = summary.pose; !pose.y.empty()) {
      flags += " --position " + shell_word(pose.x) + ',' + shell_word(pose.y);
      if (!pose.facing.empty()) flags += " --facing " + shell_word(pose.facing);
    }
    console.say("To import it again, give {}.", flags);
    console.result(
        {{"matches", summary.matches}, {"tracks", summary.tracks}, {"frames", summary.frames}, {"fps", summary.fps}});
    return Exit::done;
  }

 private:
  std::vector<fs::path> takes_;
  fs::path out_;
};

const bool export_added = add_command<Export>({"export", Topic::takes, "Write takes as a log, one row for each frame",
                                               "understudy export takes --out frames.csv"});

}  // namespace
}  // namespace understudy
