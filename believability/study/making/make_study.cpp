#include "believability/study/making/make_study.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/publication.hpp"
#include "base/stopping.hpp"
#include "base/text.hpp"
#include "believability/study/making/leaks.hpp"
#include "believability/study/making/picker.hpp"
#include "believability/study/serving/stored_votes.hpp"
#include "capture/take_file.hpp"

namespace understudy {
namespace {

constexpr std::size_t id_digits = 12;

StudySettings ordered(StudySettings settings, const StudyOrder& order) {
  if (order.protocol) set_protocol(settings, *order.protocol);
  settings.clips.seconds = order.clip_seconds.value_or(settings.clips.seconds);
  settings.clips.count = order.clips.value_or(settings.clips.count);
  settings.trials_per_judge = order.trials_per_judge.value_or(settings.trials_per_judge);
  settings.rules.min_trials = std::min(settings.rules.min_trials, settings.trials_per_judge);
  return settings;
}

/// If `may_shorten`, clips too long for the takes are halved until they fit.
std::vector<Pick> pick_or_explain(const std::vector<Footage>& footage, ClipSettings& clips, std::uint64_t seed,
                                  bool may_shorten, const Warn& warn) {
  const double wanted = clips.seconds;
  std::vector<Pick> picks = pick_exhibits(footage, clips, seed);
  while (picks.empty() && may_shorten && clips.seconds >= 10) {
    clips.seconds = std::floor(clips.seconds / 2);
    picks = pick_exhibits(footage, clips, seed);
  }
  if (picks.empty()) {
    const std::string_view reference = name_of(reference_kind(footage));
    if (!footage.front().is_take())
      throw Error("a study needs a video of a {} player and one of another kind, beside those for practice", reference);
    throw Error(
        "these takes are too short for clips of {:g} seconds of both a {} player and another kind; record more, or "
        "give a lower --clip-seconds",
        wanted, reference);
  }
  if (clips.seconds != wanted)
    warn(fmt::format("these takes are too short for clips of {:g} seconds, so clips last {:g}", wanted, clips.seconds));
  return picks;
}

std::vector<FrameRange> frames_of(const Footage& take, const Cut& cut) {
  return frames_within(take.live, static_cast<std::size_t>(cut.from * take.fps),
                       static_cast<std::size_t>(std::lround(cut.seconds * take.fps)));
}

/// The id follows from all that the video depends on, so a video of that name need not be made again.
StudyClip clip_of(const Footage& footage, const Cut& cut, const ClipSettings& settings) {
  const double from =
      footage.is_take() ? static_cast<double>(frames_of(footage, cut).front().begin) / footage.fps : footage.from;
  Hasher hasher;
  hasher.add(footage.fingerprint).add(std::llround(1e3 * from)).add(std::llround(1e3 * cut.seconds));
  hasher.add(settings.height).add(settings.fps).add(cut.judged ? *cut.judged + 1 : 0);
  // The letter keeps a spreadsheet from reading an id as a number.
  StudyClip clip{fmt::format("c{:016x}", hasher.value()).substr(0, id_digits), cut.seconds, footage.players,
                 footage.name, from};
  for (std::size_t i = 0; i < clip.players.size(); ++i) clip.players[i].judged = cut.judged.value_or(i) == i;
  return clip;
}

/// Those of an earlier study in the folder that cannot be shown to be as they were made.
std::set<fs::path> doubtful_videos(const StudyFolder& folder) {
  Catalogue earlier;
  try {
    if (fs::exists(folder.catalogue())) earlier = load_catalogue(folder);
  } catch (const Error&) {
    const std::vector<fs::path> all =
        fs::exists(folder.path / "clips") ? files_under(folder.path / "clips") : std::vector<fs::path>();
    return {all.begin(), all.end()};
  }
  std::set<fs::path> doubtful;
  for (const Exhibit& exhibit : earlier.exhibits) {
    for (const StudyClip& clip : exhibit.clips) {
      const fs::path video = folder.video(clip);
      if (fs::exists(video) && clip.seal != seal_of(video)) doubtful.insert(video);
    }
  }
  return doubtful;
}

void remove_unused_videos(const StudyFolder& folder, const std::set<fs::path>& used) {
  for (const fs::path& file : files_under(folder.video({}).parent_path())) {
    const std::string stem = file.stem().string();
    const bool is_ours = stem.size() == id_digits && stem.find_first_not_of("0123456789abcdef") == std::string::npos &&
                         file == folder.video({stem});
    if (is_ours && !used.contains(file)) fs::remove(file);
  }
}

void warn_of_shortages(const Study& study, const std::vector<Footage>& footage, const Warn& warn) {
  const StudySettings& settings = study.settings;
  const std::vector<Exhibit>& exhibits = study.catalogue.exhibits;
  const std::size_t per_exhibit = exhibits.front().clips.size();
  const auto real = static_cast<std::size_t>(std::ranges::count(exhibits, false, &Exhibit::practice));
  if (footage.front().is_take() && real < settings.clips.count / per_exhibit) {
    warn(fmt::format(
        "the takes have balanced play for only {} of the {} clips asked for; record more, or use shorter clips",
        real * per_exhibit, settings.clips.count));
  }
  if (!footage.front().is_take() && exhibits.size() * per_exhibit < footage.size()) {
    warn(fmt::format("{} had no partner for a pair", counted(footage.size() - exhibits.size() * per_exhibit, "video")));
  }
  if (real == exhibits.size() && settings.practice_trials + settings.attention_checks > 0) {
    warn(fmt::format("no clip is kept for practice, so judges get neither practice nor attention checks; {}",
                     footage.front().is_take() ? "record more" : "write yes in a `practice` column"));
  }
}

}  // namespace

void check_can_make(const StudyOrder& order) {
  if (has_real_votes({order.folder})) {
    throw Error("{}: this study has votes, so its clips cannot change; make another with --out", order.folder.string());
  }
}

MadeStudy make_study(const std::vector<Footage>& footage, const StudyOrder& order, const Studio& studio,
                     const Warn& warn, const Progress& progress) {
  check_can_make(order);
  const StudyFolder folder{order.folder};
  std::optional<StudySettings> earlier;
  if (fs::exists(folder.settings())) earlier = read_settings(folder.settings());
  StudySettings settings = ordered(earlier.value_or(default_settings(Protocol::each)), order);
  const bool may_shorten = !earlier && !order.clip_seconds && footage.front().is_take();
  const std::vector<Pick> picks = pick_or_explain(footage, settings.clips, order.seed, may_shorten, warn);

  Catalogue catalogue{settings.clips, reference_kind(footage) == Kind::scripted};
  std::vector<std::pair<const Cut*, fs::path>> jobs;
  std::set<fs::path> videos;
  const std::set<fs::path> doubtful = doubtful_videos(folder);
  std::map<std::string, std::string> formats;
  std::map<std::string, std::string> opponents;
  for (const Pick& pick : picks) {
    Exhibit& exhibit = catalogue.exhibits.emplace_back(Exhibit{.practice = pick.practice});
    for (const Cut& cut : pick.cuts) {
      const StudyClip& clip = exhibit.clips.emplace_back(clip_of(footage[cut.footage], cut, settings.clips));
      formats[clip.id] = footage[cut.footage].format;
      opponents[clip.id] = footage[cut.footage].opponent;
      videos.insert(folder.video(clip));
      if (!fs::exists(folder.video(clip)) || doubtful.contains(folder.video(clip)))
        jobs.emplace_back(&cut, folder.video(clip));
    }
  }
  MadeStudy made{{folder, settings, catalogue}, find_leaks(catalogue, formats, opponents)};
  warn_of_shortages(made.study, footage, warn);
  for (const std::string& leak : made.leaks) warn("this design leaks the answer: " + leak);

  forget_unvoted_trials(folder);
  // A clip takes half a minute or so, which is too long for a bar to stand still.
  std::mutex mutex;
  std::vector<double> shares(jobs.size());
  double done = 0;
  const auto advance = [&](std::size_t job, double share) {
    const std::lock_guard lock(mutex);
    done += share - std::exchange(shares[job], share);
    if (progress) progress(done / static_cast<double>(jobs.size()));
  };
  const auto render = [&](std::size_t job) {
    const auto& [cut, path] = jobs[job];
    const Footage& source = footage[cut->footage];
    if (source.is_take()) {
      studio.render(load_take(source.file), frames_of(source, *cut), cut->judged, settings.clips, path,
                    std::bind_front(advance, job));
    } else {
      studio.reencode(source.file, source.from, cut->seconds, settings.clips, path);
    }
    advance(job, 1);
  };
  parallel_for(jobs.size(), order.threads, render);
  for (Exhibit& exhibit : made.study.catalogue.exhibits) {
    for (StudyClip& clip : exhibit.clips) clip.seal = seal_of(folder.video(clip));
  }

  // A server may have been started on the earlier study in the meantime.
  check_can_make(order);
  forget_unvoted_trials(folder);
  Publication files;
  if (settings != earlier) {
    write_file(folder.settings(), settings_text(settings));
  } else {
    update_instructions(folder.settings());
  }
  save_catalogue(made.study.catalogue, folder);
  const Uninterrupted whole;
  files.publish();
  remove_unused_videos(folder, videos);
  return made;
}

}  // namespace understudy
