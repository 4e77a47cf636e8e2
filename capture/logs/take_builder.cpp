#include "capture/logs/take_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/frame_coding.hpp"
#include "capture/logs/pose.hpp"
#include "capture/take_file.hpp"

namespace understudy {
namespace {

/// Frames are written in blocks of about this many values, so that memory does not follow the length of a track.
constexpr std::size_t block_values = 1 << 18;

class TakeBuilder {
 public:
  TakeBuilder(SortedRows& rows, LogContents& contents, const ImportSettings& settings, const Progress& progress)
      : rows_(rows),
        contents_(contents),
        inferred_(infer_schema(contents, settings.fps)),
        progress_(progress),
        facing_unit_(settings.facing_unit) {
    inferred_.schema.pose = pose_in(inferred_.schema, settings.pose);
    facing_ = find_attribute(inferred_.schema, inferred_.schema.pose.facing);
    summary_.schema = block_.schema = inferred_.schema;
  }

  ImportSummary draft_all(const TakeFolder& folder, const Warn& warn) {
    while (rows_.next_match()) {
      draft_take(folder);
      ++summary_.matches;
      if (folder.is_already_there(rows_.match())) ++summary_.already_there;
    }
    if (gaps_ > 0) {
      warn(
          fmt::format("{}; frames are skipped in {}, and each row counts as one frame. If rows are turns, give "
                      "--turn-based",
                      first_gap_, counted(gaps_, "place")));
    }
    if (facing_ && !facing_unit_ && widest_facing_ < 6.3) {  // A full turn in radians, rounded up.
      warn(
          fmt::format("{} was read as degrees, yet never passes {:.3g}; if it is in radians, import afresh with "
                      "--facing-unit radians",
                      in_quotes(summary_.schema.pose.facing), widest_facing_));
    }
    return summary_;
  }

 private:
  void check_size() const {
    std::uint64_t rows = 0;
    for (const auto& [key, size] : rows_.tracks()) rows += size;
    if (const std::size_t most = limits::values / values_per_frame(block_.schema); rows > most) {
      throw Error("match {} has {}, and a take with these columns holds {}; split it into shorter matches",
                  in_quotes(rows_.match()), counted(rows, "row"), counted(most, "row"));
    }
  }

  void draft_take(const TakeFolder& folder) {
    check_size();
    Take take{rows_.match()};
    for (const auto& [key, size] : rows_.tracks()) {
      take.tracks.push_back({{key.player, contents_.roster.kind_of(key.player)}, inferred_.schema});
    }
    TakeWriter writer(folder.draft(take.match), take, folder.destination(take.match));
    const std::size_t block_frames = block_values / values_per_frame(block_.schema);
    std::size_t index = 0;
    for (const auto& [key, size] : rows_.tracks()) {
      for (std::uint64_t row = 0; row < size; ++row) {
        add_frame(rows_.next_row(), row, key.player);
        if (block_.size() < block_frames && row + 1 < size) continue;
        writer.append(index, block_);
        summary_.frames += block_.size();
        block_.clear();
        progress_(static_cast<double>(summary_.frames) / static_cast<double>(contents_.rows));
      }
      ++index;
      ++summary_.tracks;
    }
    writer.finish(std::nullopt);
  }

  void add_frame(const StoredRow& row, std::uint64_t position, const std::string& player) {
    RowUnpacker unpacker(row.bytes);
    const RowFacts& facts = unpacker.facts();
    const std::int64_t frame = *contents_.has_frames ? row.frame : static_cast<std::int64_t>(position);
    if (position > 0) check_follows(frame, facts, player);
    const bool starts = facts.starts || position == 0 || facts.action != last_.action || block_.schema.turn_based();
    summary_.samples += starts ? 1 : 0;
    last_ = facts;
    last_frame_ = frame;

    situation_.assign(block_.schema.attributes.size(), unknown);
    controls_.assign(block_.schema.controls.size(), 0);
    while (unpacker.has_value()) {
      const RowValue value = unpacker.take_value();
      const InferredSchema::Target& target = inferred_.targets[value.column];
      if (target.is_control) {
        controls_[target.index] = static_cast<std::int32_t>(value.number);
      } else {
        situation_[target.index] =
            value.is_word ? target.word_values[static_cast<std::size_t>(value.number)] : value.number;
      }
    }
    if (facing_ && !is_unknown(situation_[*facing_])) {
      widest_facing_ = std::max(widest_facing_, std::abs(situation_[*facing_]));
      if (facing_unit_ == AngleUnit::radians) {
        situation_[*facing_] = std::fmod(situation_[*facing_], 2 * std::numbers::pi) / std::numbers::pi * 180;
      }
    }
    block_.append({frame, situation_, controls_, inferred_.actions[facts.action], facts.reward, starts});
  }

  void check_follows(std::int64_t frame, const RowFacts& facts, const std::string& player) {
    const auto place = [&](const RowFacts& row) { return Place{contents_.files[row.file], row.line}.text(); };
    if (frame == last_frame_) {
      const bool in_order = std::tie(last_.file, last_.line) < std::tie(facts.file, facts.line);
      throw Error(
          "{}: {} has frame {} of match {} twice, here and at {}; remove one row, or tell them apart by "
          "match or player",
          place(in_order ? facts : last_), in_quotes(player), frame, in_quotes(rows_.match()),
          place(in_order ? last_ : facts));
    }
    if (frame - 1 != last_frame_ && !block_.schema.turn_based() && gaps_++ == 0) {
      first_gap_ = fmt::format("{}: {} goes from frame {} to {}", place(facts), in_quotes(player), last_frame_, frame);
    }
  }

  SortedRows& rows_;
  LogContents& contents_;
  InferredSchema inferred_;
  const Progress& progress_;
  ImportSummary summary_;
  std::optional<AngleUnit> facing_unit_;
  std::optional<std::size_t> facing_;  ///< Among the attributes.
  double widest_facing_ = 0;

  Track block_;
  std::vector<double> situation_;
  std::vector<std::int32_t> controls_;
  RowFacts last_;
  std::int64_t last_frame_ = 0;
  std::uint64_t gaps_ = 0;
  std::string first_gap_;
};

}  // namespace

ImportSummary draft_takes(SortedRows rows, LogContents& contents, const ImportSettings& settings,
                          const TakeFolder& folder, const Warn& warn, const Progress& progress) {
  return TakeBuilder(rows, contents, settings, progress).draft_all(folder, warn);
}

}  // namespace understudy
