#include "capture/logs/take_builder.hpp"

#include "base/error.hpp"
#include "capture/frame_coding.hpp"
#include "capture/logs/frame_maker.hpp"
#include "capture/logs/leaks.hpp"
#include "capture/logs/progress_part.hpp"
#include "capture/logs/timing_leaks.hpp"
#include "capture/take_file.hpp"

namespace understudy {
namespace {

/// Frames are written in blocks of about this many values, so that memory does not follow the length of a track.
constexpr std::size_t block_values = 1 << 18;
constexpr double binning_share = 0.3;  ///< Of the time that drafting takes.

double share_read(const FrameMaker& frames, const LogContents& contents) {
  return static_cast<double>(frames.rows_read()) / static_cast<double>(contents.rows);
}

/// Every take lists all actions before its first frame, and those of held controls show only in sorted rows.
void find_binned_actions(SortedRows rows, LogContents& contents, const ImportSettings& settings,
                         const Progress& progress) {
  const InferredSchema inferred = infer_schema(contents, settings);
  FrameMaker frames(rows, contents, inferred, settings, true);
  while (frames.next_match()) {
    for (const auto& [key, size] : rows.tracks()) {
      frames.read_track(key.player, size, [](const Frame&, bool) {});
      progress(share_read(frames, contents));
    }
  }
}

void warn_of_unused_groups(const InferredSchema& inferred, const Warn& warn) {
  for (const ControlGroup& group : inferred.groups) {
    const std::string mark = '+' + group.name + (group.shape == ControlGroup::Shape::button ? '+' : ':');
    const auto names_it = [&](const std::string& action) {
      return ('+' + action + '+').find(mark) != std::string::npos;
    };
    if (std::ranges::any_of(inferred.schema.actions, names_it)) continue;
    warn(
        fmt::format("the {} {} is never more than {} from its rest, so no action has it; if it was used, lower `reach` "
                    "in the file that --dry-run prints",
                    name_of(group.shape), in_quotes(group.name), group.reach * group.dead_zone));
  }
}

class TakeBuilder {
 public:
  TakeBuilder(SortedRows rows, LogContents& contents, const ImportSettings& settings, bool bins, Progress progress)
      : rows_(std::move(rows)),
        contents_(contents),
        inferred_(infer_schema(contents, settings)),
        bins_(bins),
        frames_(rows_, contents, inferred_, settings, bins),
        leaks_(inferred_.schema, contents.rows),
        on_change_(settings.on_change),
        progress_(std::move(progress)) {
    summary_.schema = block_.schema = inferred_.schema;
  }

  ImportSummary draft_all(const TakeFolder& folder, const Warn& warn) {
    while (frames_.next_match()) {
      draft_take(folder);
      ++summary_.matches;
      if (!contents_.is_survey && folder.is_already_there(rows_.match())) ++summary_.already_there;
    }
    frames_.report(warn);
    if (bins_) warn_of_unused_groups(inferred_, warn);
    summary_.leaks = leaks_.leaks();
    for (const std::string& attribute : timing_leaks_.attributes()) summary_.leaks.emplace(attribute, "the timing");
    for (const auto& [attribute, what] : summary_.leaks) {
      warn(
          fmt::format("{0} gives away {1} of its own row, so a clone would score well and yet not play; log it as it "
                      "was before the player acted, or give --ignore {0}",
                      in_quotes(attribute), what));
    }
    return summary_;
  }

 private:
  void draft_take(const TakeFolder& folder) {
    Take take{rows_.match()};
    if (bins_) note_bins(inferred_.groups, take.notes);
    for (const auto& [key, size] : rows_.tracks()) {
      take.tracks.push_back({{key.player, contents_.roster.kind_of(key.player)}, inferred_.schema});
    }
    std::optional<TakeWriter> writer;
    if (!contents_.is_survey) writer.emplace(folder.draft(take.match), take, folder.destination(take.match));
    std::size_t index = 0;
    const auto write_block = [&] {
      if (writer) writer->append(index, block_);
      summary_.frames += block_.size();
      block_.clear();
      progress_(share_read(frames_, contents_));
    };
    const std::size_t block_frames = block_values / values_per_frame(block_.schema);
    const FrameMaker::Sink add_frame = [&](Frame frame, bool is_filled) {
      if (block_.size() == block_frames) write_block();
      frame.action = inferred_.actions[frame.action];
      summary_.samples += frame.starts ? 1 : 0;
      block_.append(frame);
      if (!is_filled) leaks_.add(frame);
      if (on_change_) timing_leaks_.add(frame);
    };
    for (const auto& [key, size] : rows_.tracks()) {
      leaks_.start_track();
      timing_leaks_.start_track();
      frames_.read_track(key.player, size, add_frame);
      write_block();
      ++index;
      ++summary_.tracks;
    }
    if (writer) writer->finish(std::nullopt);
  }

  SortedRows rows_;
  LogContents& contents_;
  InferredSchema inferred_;
  bool bins_;
  FrameMaker frames_;
  LeakFinder leaks_;
  TimingLeakFinder timing_leaks_{inferred_.schema};
  bool on_change_;
  Progress progress_;
  ImportSummary summary_;
  Track block_;
};

}  // namespace

ImportSummary draft_takes(RowSorter& sorter, LogContents& contents, const ImportSettings& settings,
                          const TakeFolder& folder, const Warn& warn, const Progress& progress) {
  const bool bins = contents.actions.size() == 0;
  if (bins) find_binned_actions(sorter.finish(), contents, settings, part_of(progress, 0, binning_share));
  return TakeBuilder(sorter.finish(), contents, settings, bins, part_of(progress, bins ? binning_share : 0, 1))
      .draft_all(folder, warn);
}

}  // namespace understudy
