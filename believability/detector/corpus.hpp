#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "capture/take.hpp"

namespace understudy {

enum class CorpusSide : std::uint8_t { reference, suspect };

/// A side with this many players is held out and resampled by player; one with fewer, by match.
inline constexpr std::size_t enough_players = 8;

/// A track, kept compactly and in the corpus's schema.
struct Recording {
  Player player;
  CorpusSide side = CorpusSide::reference;
  std::string match;
  fs::path file;
  std::vector<std::string> opponents;  ///< The take's other players, in name order.
  std::vector<std::string> trainers;   ///< Of a clone, if its take notes them.
  std::vector<std::uint64_t> lessons;  ///< Likewise: the match_mark() of each match that it learned from.
  /// From 0 to Corpus::units - 1. Play of one unit is not independent: it is one person's, or one match's.
  std::size_t unit = 0;
  std::uint64_t signature = 0;  ///< Of its actions and holds alone.

  std::vector<std::int64_t> numbers;  ///< Of its frames.
  std::vector<Sample> samples;
  std::size_t width = 0;      ///< The number of attributes.
  std::vector<float> values;  ///< Frame after frame. A category's is its index; an unknown one is NaN.

  std::size_t size() const { return numbers.size(); }
  std::span<const float> situation(std::size_t frame) const { return {values.data() + frame * width, width}; }
};

/// What gets one score: a track, or a window of one.
struct Passage {
  std::size_t recording = 0;
  FrameRange frames;
  FrameRange samples;  ///< Those that start in it. There may be none, and the last may be held past its end.
};

/// The play that is compared. Its order follows from the play itself, not from names or files.
struct Corpus {
  Schema schema;                      ///< Without controls, or the attributes left out.
  std::vector<std::string> left_out;  ///< Attributes.
  std::vector<Recording> recordings;  ///< Each has a passage.
  std::vector<Passage> passages;      ///< In the order of the recordings, then of time.
  std::optional<double> window;       ///< In seconds, or turns.
  std::size_t units = 0;
  bool by_player = false;     ///< Some units are players. Otherwise all are matches.
  std::size_t too_short = 0;  ///< Tracks that were dropped for being shorter than a window.
  /// By CorpusSide: the share of its frames that was lost to evening out the tracks' lengths.
  std::array<double, 2> cut_shares{};

  const Recording& recording(const Passage& passage) const { return recordings[passage.recording]; }
  CorpusSide side(const Passage& passage) const { return recording(passage).side; }
  std::span<const Sample> samples(const Passage& passage) const {
    return std::span(recording(passage).samples).subspan(passage.samples.begin, passage.samples.size());
  }
  /// In name order.
  std::vector<Player> players(CorpusSide side) const;
  std::size_t matches_of(CorpusSide side) const;
  std::size_t passages_of(CorpusSide side) const;
  std::size_t units_of(CorpusSide side) const;
};

/// The side of a player's tracks; none to pass them over.
using SideOf = std::function<std::optional<CorpusSide>(const Player&)>;

struct CorpusSettings {
  std::optional<double> window;     ///< In seconds, or turns. Without it, each track is one passage.
  std::vector<std::string> ignore;  ///< Attributes.
  /// If one side's tracks are the longer, cuts ends off until both have the same spread of lengths.
  bool even_lengths = true;
  /// Sees each recording as it is added, and may throw Error.
  std::function<void(const Recording&)> check;
};

/// Gathers a corpus take by take.
class CorpusBuilder {
 public:
  explicit CorpusBuilder(CorpusSettings settings = {}) : settings_(std::move(settings)) {}

  /// Throws Error if a wanted track is of another game or role than those before it, or lacks an ignored attribute.
  void add(Take take, const fs::path& file, const SideOf& side_of);
  /// All who play in the takes so far, wanted or not.
  const std::set<Player>& players() const { return players_; }
  /// Either side may be empty. Throws Error if the window is shorter than two frames.
  Corpus finish() &&;

 private:
  void admit(const Schema& schema);

  CorpusSettings settings_;
  std::optional<Schema> schema_;
  std::vector<std::size_t> kept_;  ///< Indices of attributes.
  std::set<Player> players_;
  std::vector<Recording> recordings_;
};

}  // namespace understudy
