#pragma once

#include "sim_boxing/rules/boxer.hpp"

namespace understudy::boxing {

/// What one boxer's punch does to the other in one frame.
struct Blow {
  enum class Result : std::uint8_t {
    none,
    dodged,
    blocked,
    landed,
    counter,       ///< It caught the opponent winding up, overreaching or ducking into it.
    guard_broken,  ///< Blocking it took the last of the opponent's stamina.
  };

  Result result = Result::none;
  Move punch = Move::ready;
  int damage = 0;
  int drain = 0;  ///< Of the opponent's stamina.
};

/// Changes nothing, so that punches which arrive together are judged alike.
Blow judge_blow(const Boxer& attacker, const Boxer& defender);
/// What the blow means for the boxer who threw it. Comes before any suffer() of the same frame.
void follow_through(Boxer& attacker, const Blow& blow);
void suffer(Boxer& defender, const Blow& blow);

}  // namespace understudy::boxing
