#include <map>

#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/shell_word.hpp"
#include "app/studio.hpp"
#include "app/threads_flag.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "believability/study/making/make_study.hpp"
#include "capture/logs/log_files.hpp"

namespace understudy {
namespace {

class StudyNew : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "TAKES",
         .target = &sources_,
         .help =
             "Takes or folders of them; or one CSV that lists your own videos, with the columns file, player and kind",
         .required = true},
        {.name = "--out",
         .target = &order_.folder,
         .help = "The study's folder. If it has a study.toml, that gives the settings",
         .value_name = "STUDY"},
        {.name = "--protocol",
         .target = &protocol_,
         .help = "Judge each player in a clip (the default), or pick the human of two clips",
         .choices = {"each", "pair"}},
        {.name = "--clip-seconds",
         .target = &order_.clip_seconds,
         .help = "Seconds of play in a clip (default: 60)",
         .value_name = "S",
         .range = {{1, 600}}},
        {.name = "--clips",
         .target = &clips_,
         .help = "The most clips to cut from takes; a pair uses two (default: 24)",
         .value_name = "N",
         .range = {{2, 2000}}},
        {.name = "--trials",
         .target = &trials_,
         .help = "Trials for each judge (default: 9)",
         .value_name = "N",
         .range = {{1, 500}}},
        {.name = "--seed", .target = &order_.seed, .help = "The same seed picks the same clips", .value_name = "N"},
        threads_.option("clips to render"),
    };
  }

  Exit run(Console& console) override {
    if (protocol_) order_.protocol = *protocol_ == "pair" ? Protocol::pair : Protocol::each;
    order_.clips = clips_;
    order_.trials_per_judge = trials_;
    order_.threads = threads_.count();
    check_can_make(order_);

    const auto is_list = [](const fs::path& path) {
      return name_of_log(path).format != LogName::Format::other && !fs::is_directory(path);
    };
    if (sources_.size() > 1 && std::ranges::any_of(sources_, is_list)) {
      throw Error("give either takes or one list of videos; judges could tell the two sources apart");
    }
    const Studio studio = make_studio();
    const std::vector<Footage> footage =
        is_list(sources_[0]) ? footage_of_videos(sources_[0], studio, console.warner())
                             : footage_of_takes(sources_, studio, console.warner(), console.progress("Reading takes"));
    report(make_study(footage, order_, studio, console.warner(), console.progress("Rendering clips")), console);
    return Exit::done;
  }

 private:
  static void report(const MadeStudy& made, Console& console) {
    const auto& [folder, settings, catalogue] = made.study;
    std::size_t clips = 0;
    std::size_t practice = 0;
    std::map<Kind, std::map<std::string, std::size_t>> seen;
    for (const Exhibit& exhibit : catalogue.exhibits) {
      (exhibit.practice ? practice : clips) += exhibit.clips.size();
      for (const StudyClip& clip : exhibit.clips) {
        for (const Appearance& one : clip.players) {
          if (one.judged && !exhibit.practice) ++seen[one.player.kind][one.label];
        }
      }
    }
    console.say("Made {} in {}: {} for the \"{}\" protocol, and {} for practice.",
                catalogue.rehearsal ? "a rehearsal" : "a study", folder.path.string(), counted(clips, "clip"),
                name_of(settings.clips.protocol), practice);
    if (catalogue.rehearsal)
      console.say("Scripted stand-ins take the place of humans, so its results say nothing about people.");
    Json kinds;
    for (const auto& [kind, labels] : seen) {
      std::vector<std::string> places;
      for (const auto& [label, times] : labels) places.push_back(fmt::format("{} as {}", times, label));
      console.say("  {:<9} {}", name_of(kind), listed(places, "and", 6));
      kinds[std::string(name_of(kind))] = labels;
    }
    console.say("Put your own consent text in {}, and then:\n  understudy study plan {}\n  understudy study serve {}",
                folder.settings().string(), shell_word(folder.path.string()), shell_word(folder.path.string()));
    console.result({{"study", folder.path.string()},
                    {"protocol", name_of(settings.clips.protocol)},
                    {"rehearsal", catalogue.rehearsal},
                    {"clips", clips},
                    {"practice_clips", practice},
                    {"clip_seconds", settings.clips.seconds},
                    {"kinds", kinds},
                    {"leaks", made.leaks}});
  }

  std::vector<fs::path> sources_;
  StudyOrder order_{.folder = "study"};
  std::optional<std::string> protocol_;
  std::optional<std::uint64_t> clips_;
  std::optional<std::uint64_t> trials_;
  ThreadsFlag threads_;
};

const bool study_new_added = add_command<StudyNew>({
    .name = "study new",
    .topic = Topic::study,
    .summary = "Make a blind study from takes or from your own videos",
    .example = "understudy study new takes --out study\n"
               "understudy study new videos.csv --out study --protocol pair --clip-seconds 20",
});

}  // namespace
}  // namespace understudy
