#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>

#include "capi/boundary.hpp"
#include "capi/pairing.hpp"
#include "replay/case_index.hpp"
#include "replay/clone_file.hpp"
#include "replay/reinforcement.hpp"

namespace understudy::capi {

/// A graph as a game's clones share it, from any threads.
class SharedGraph {
 public:
  /// Throws Failure if the graph does not fit the game's schema.
  SharedGraph(InputFile input, const Schema& game);

  const Schema& game() const { return game_; }
  const Pairing& pairing() const { return pairing_; }
  /// Its cases' weights are not to be read: they change without reading().
  const ActingGraph& graph() const { return file_.graph; }
  /// Equal for graphs whose clones' states mean the same, whatever their weights. Saved states hold it.
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// Look things up in it only while holding reading().
  const CaseIndex& index() const { return index_; }
  std::shared_lock<std::shared_mutex> reading() const;

  /// Throws Failure after note_clone(): clones take no lock on a graph that was not learning when they were made.
  void start_learning(const ReinforcementSettings& settings);
  void note_clone() { has_clones_ = true; }
  bool is_learning() const { return reinforcer_.has_value(); }
  void learn(const Trail& trail, bool won);
  void save(const fs::path& path);

 private:
  SharedGraph(const fs::path& name, InputFile& input, const Schema& game);

  Schema game_;
  CloneFile file_;
  Pairing pairing_;
  CaseIndex index_;
  std::uint64_t fingerprint_;
  std::optional<Reinforcer> reinforcer_;
  std::atomic<bool> has_clones_ = false;
  std::mutex teaching_;                 ///< Over the reinforcer and the weights in `file_`.
  mutable std::shared_mutex weighing_;  ///< Over the weights in `index_`.
};

}  // namespace understudy::capi

struct understudy_graph {
  std::shared_ptr<understudy::capi::SharedGraph> shared;
};
