/* A script that plays in place of a person. */
#ifndef FIREFLY_STAND_IN_H
#define FIREFLY_STAND_IN_H

#include "rules.h"

typedef struct {
  Pad pad;
  int wait; /* Frames until it looks again. */
  uint32_t random;
} StandIn;

Pad stand_in_play(StandIn* stand_in, const Game* game);

#endif
