#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "capture/acting_graph.hpp"

namespace understudy::capi {

/// Which of a game's attributes, categories, controls and actions are which of a graph's.
class Pairing {
 public:
  /// Throws Error, naming the first difference, unless the graph's clones can play in the game.
  Pairing(const ActingGraph& graph, const Schema& game);

  void situation_to_graph(Situation in_game, std::span<double> in_graph) const;
  void controls_to_game(Controls in_graph, std::span<double> in_game) const;
  /// -1 if the game names no actions.
  std::int32_t action_in_game(ActionId action) const { return actions_[action]; }

 private:
  struct AttributePair {
    std::size_t in_game = 0;
    bool is_blank = false;  ///< The trainer never knew it, so no value can tell the clone anything.
    /// The graph's index of each of the game's categories; past its end for those that the trainer never met.
    std::vector<double> categories;
  };
  struct ControlPair {
    std::size_t in_game = 0;
    double scale = 1;
  };

  void pair_attributes(const Schema& learned, const Schema& game);
  void pair_controls(const ActingGraph& graph, const Schema& game);
  void pair_actions(const ActingGraph& graph, const Schema& game);

  /// All in the graph's order.
  std::vector<AttributePair> attributes_;
  std::vector<ControlPair> controls_;
  std::vector<std::int32_t> actions_;
};

}  // namespace understudy::capi
