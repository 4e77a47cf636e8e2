#include "rules.h"

#include <math.h>

static const double thrust = 0.9, drag = 0.82, dash_speed = 14, bat_speed = 1.6, touch = 26;

Vec between(Vec from, Vec to) { return (Vec){to.x - from.x, to.y - from.y}; }

double length(Vec vec) { return hypot(vec.x, vec.y); }

double chance(uint32_t* random) {
  *random = *random * 1664525U + 1013904223U;
  return (*random >> 8) / 16777216.0;
}

static Vec away_from_firefly(Game* game) {
  Vec place;
  do {
    place.x = 40 + chance(&game->random) * (WIDTH - 80);
    place.y = 40 + chance(&game->random) * (HEIGHT - 80);
  } while (length(between(game->firefly, place)) < 200);
  return place;
}

Game game_start(uint32_t seed) {
  Game game = {.firefly = {WIDTH / 2.0, HEIGHT / 2.0}, .random = seed * 2654435761U};
  game.spark = away_from_firefly(&game);
  game.bat = away_from_firefly(&game);
  return game;
}

int game_step(Game* game, Pad pad) {
  const int dashes = pad.dash && game->rest == 0;
  const double push = (dashes ? dash_speed : thrust) / fmax(length(pad.stick), 1);
  game->rest = dashes ? 2 * FPS : game->rest - (game->rest > 0);
  game->velocity = (Vec){game->velocity.x * drag + pad.stick.x * push, game->velocity.y * drag + pad.stick.y * push};
  game->firefly.x = fmin(fmax(game->firefly.x + game->velocity.x, 0), WIDTH);
  game->firefly.y = fmin(fmax(game->firefly.y + game->velocity.y, 0), HEIGHT);

  int points = 0;
  const Vec chase = between(game->bat, game->firefly);
  if (length(chase) < touch) {
    points -= 2;
    game->bat = away_from_firefly(game);
  } else {
    game->bat.x += chase.x / length(chase) * bat_speed;
    game->bat.y += chase.y / length(chase) * bat_speed;
  }
  if (length(between(game->firefly, game->spark)) < touch) {
    points += 1;
    game->spark = away_from_firefly(game);
  }
  game->score += points;
  ++game->frame;
  return points;
}
