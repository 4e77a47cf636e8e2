#pragma once

#include <string>
#include <vector>

#include "capture/acting_graph.hpp"
#include "capture/take.hpp"

/// Made-up play in a toy game.
namespace understudy::test {

/// Attributes `distance` (a number) and `foe` (calm, punching); actions idle, block and jab; one control, `key`.
Schema toy_schema();

/// One frame for each letter of `actions`: i, b or j, in capitals where the action starts again. `distance` is as given
/// or, past the end of that, the frame's number; `foe` is calm; `key` is the action's index; the reward is 1.
Track toy_track(std::string_view actions, const std::vector<double>& distances = {});

/// Two tracks, of ana and bo, with every part that a take can have.
Take toy_take();

/// Graph of these tracks, each in a match of its own.
ActingGraph graph_of(const std::vector<Track>& tracks);

/// Equal in player, schema and every bit of every frame.
bool same_track(const Track& a, const Track& b);

}  // namespace understudy::test
