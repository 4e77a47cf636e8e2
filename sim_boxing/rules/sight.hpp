#pragma once

#include <span>

#include "capture/track.hpp"
#include "sim_boxing/rules/fight.hpp"

namespace understudy::boxing {

enum class Footwork : std::uint8_t { still, advancing, retreating, circling };
enum class Side : std::uint8_t { left, right };

/// A situation, with names and types. Lengths are in centimetres; health and stamina in percent.
struct Sight {
  int distance = 0;
  Move opponent_move = Move::ready;
  Phase opponent_phase = Phase::none;
  int opponent_frame = 0;  ///< Since their move began; it stops at 60.
  Footwork opponent_footwork = Footwork::still;
  int opponent_health = 0;
  int opponent_stamina = 0;
  int opponent_ropes = 0;
  Move move = Move::ready;
  Phase phase = Phase::none;
  int busy = 0;  ///< A move asked for when this is 1 or 0 begins at once.
  int health = 0;
  int stamina = 0;
  int ropes = 0;                ///< Room to back into.
  Side open_side = Side::left;  ///< Where the middle of the ring is.
  int x = 0;
  int y = 0;
  int facing = 0;
  int seconds_left = 0;
};

Sight sight_of(const Fight& fight, std::size_t seat);

Sight read_sight(Situation situation);
void write_sight(const Sight& sight, std::span<double> situation);

Schema boxer_schema();

}  // namespace understudy::boxing
