#include "stand_in.h"

#include <math.h>

Pad stand_in_play(StandIn* stand_in, const Game* game) {
  if (stand_in->wait-- > 0) return stand_in->pad;
  stand_in->wait = 4 + (int)(chance(&stand_in->random) * 6);

  const Vec spark = between(game->firefly, game->spark);
  const Vec bat = between(game->firefly, game->bat);
  const int flees = length(bat) < 90;
  const double heading = flees ? atan2(bat.y, bat.x) + 1.9 : atan2(spark.y, spark.x);
  const double aim = heading + (chance(&stand_in->random) - 0.5) * 0.3;
  const double tilt = flees || length(spark) > 80 ? 1 : 0.7;
  stand_in->pad = (Pad){{tilt * cos(aim), tilt * sin(aim)}, flees && game->rest == 0};
  return stand_in->pad;
}
