/* Firefly: catch sparks for 20 seconds, and keep away from the bat. These rules know nothing of Understudy. */
#ifndef FIREFLY_RULES_H
#define FIREFLY_RULES_H

#include <stdint.h>

enum { FPS = 60, MATCH_FRAMES = 20 * FPS, WIDTH = 800, HEIGHT = 600 };

typedef struct {
  double x, y; /* In pixels, with y upward. */
} Vec;

typedef struct {
  Vec stick; /* Each from -1 to 1. */
  int dash;
} Pad;

typedef struct {
  Vec firefly, velocity, spark, bat;
  int rest; /* Frames until it can dash again. */
  int frame, score;
  uint32_t random;
} Game;

Game game_start(uint32_t seed);
/* Returns the points of this frame: 1 for a spark, -2 for a bite. */
int game_step(Game* game, Pad pad);

Vec between(Vec from, Vec to);
double length(Vec vec);
/* From 0 to below 1. */
double chance(uint32_t* random);

#endif
