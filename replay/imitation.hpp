#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "replay/case_index.hpp"

/// The imitation protocol: how well a clone foresees play that it did not learn from.
namespace understudy {

/// Takes every fourth match, in name order, out of `sources`.
std::vector<Source> hold_out(std::vector<Source>& sources);

/// The clone's view of one sample.
struct Prediction {
  std::int64_t frame = 0;
  std::string_view action;                ///< What the player did.
  double probability = 0;                 ///< Of that.
  ActionId likeliest = 0;                 ///< Of equals, the first.
  std::span<const double> probabilities;  ///< Of each action in the index's schema.
};

class ImitationScore {
 public:
  /// Has a clone follow the track. Throws Error if it is from another game than the index.
  void add(const CaseIndex& index, Track track, const std::function<void(const Prediction&)>& report = {});

  /// Every sample but each track's first. The figures below need at least one.
  std::size_t decisions() const { return decisions_; }
  double accuracy() const { return static_cast<double>(right_) / static_cast<double>(decisions_); }
  double log_loss() const { return loss_ / static_cast<double>(decisions_); }
  double timing_log_loss() const { return timing_loss_ / static_cast<double>(frames_); }
  /// The actions taken that the graph's schema lacks, with how often.
  const std::map<std::string, std::size_t>& unknown_actions() const { return unknown_actions_; }

 private:
  std::map<std::string, std::size_t> unknown_actions_;
  std::size_t decisions_ = 0;
  std::size_t right_ = 0;
  std::size_t frames_ = 0;
  double loss_ = 0;
  double timing_loss_ = 0;
};

/// Recognises play that a graph learned from: the same track under any name, or a part of it. The graph must outlive
/// it.
class LearnedPlay {
 public:
  explicit LearnedPlay(const ActingGraph& graph);

  bool contains(const std::string& match, const Track& track) const;

 private:
  const Schema& schema_;
  std::set<std::uint64_t> fingerprints_;
  std::multimap<std::string_view, const Track*> by_match_;
};

}  // namespace understudy
