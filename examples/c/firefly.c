/* All that joins the game to Understudy is in this file. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <understudy.h>

#include "rules.h"
#include "stand_in.h"
#include "window.h"

enum { ATTRIBUTES = 7, CONTROLS = 3 };

static void fail(const char* why) {
  fprintf(stderr, "firefly: %s\n", why);
  exit(2);
}

static void check(understudy_status status) {
  if (status != UNDERSTUDY_OK) fail(understudy_last_error());
}

static understudy_schema* declare_schema(void) {
  static const char* const wings[] = {"ready", "tired"};
  understudy_schema* schema = NULL;
  check(understudy_schema_create("firefly", FPS, &schema));
  check(understudy_schema_add_number(schema, "spark_bearing", 0));
  check(understudy_schema_add_number(schema, "spark_distance", 0));
  check(understudy_schema_add_number(schema, "bat_bearing", 0));
  check(understudy_schema_add_number(schema, "bat_distance", 0));
  check(understudy_schema_add_category(schema, "wings", wings, 2, UNDERSTUDY_OWN));
  check(understudy_schema_add_number(schema, "x", UNDERSTUDY_OWN | UNDERSTUDY_X));
  check(understudy_schema_add_number(schema, "y", UNDERSTUDY_OWN | UNDERSTUDY_Y));
  check(understudy_schema_add_stick(schema, "fly", 1));
  check(understudy_schema_add_button(schema, "dash"));
  return schema;
}

static double bearing(Vec vec) { return round(atan2(vec.y, vec.x) * 57.29578); }

/* What the player sees, in the schema's order. A clone learns much faster from where things are to the player than
 * from where they are in the world. */
static void observe(const Game* game, double situation[ATTRIBUTES]) {
  const Vec spark = between(game->firefly, game->spark), bat = between(game->firefly, game->bat);
  situation[0] = bearing(spark);
  situation[1] = round(length(spark));
  situation[2] = bearing(bat);
  situation[3] = round(length(bat));
  situation[4] = game->rest > 0;
  situation[5] = round(game->firefly.x);
  situation[6] = round(game->firefly.y);
}

typedef struct {
  const char* name;
  int kind;
  understudy_clone* clone;
  StandIn stand_in;
} Player;

static Pad ask(Player* player, const Game* game, const double situation[ATTRIBUTES]) {
  if (player->kind == UNDERSTUDY_HUMAN) return window_pad();
  if (player->kind == UNDERSTUDY_SCRIPTED) return stand_in_play(&player->stand_in, game);
  double controls[CONTROLS];
  check(understudy_clone_act(player->clone, situation, ATTRIBUTES, controls, CONTROLS, NULL));
  return (Pad){{controls[0], controls[1]}, controls[2] != 0};
}

/* Plays and records one match. It is cut short if the player closes the window. */
static Game play_match(const understudy_schema* schema, Player* player, uint32_t seed, int shown) {
  understudy_recorder* recorder = NULL;
  check(understudy_recorder_create("takes", player->name, &recorder));
  check(understudy_recorder_add_track(recorder, schema, player->name, player->kind));
  Game game = game_start(seed);
  while (game.frame < MATCH_FRAMES && (!shown || window_show(&game))) {
    double situation[ATTRIBUTES];
    observe(&game, situation);
    const Pad pad = ask(player, &game, situation);
    const double controls[CONTROLS] = {pad.stick.x, pad.stick.y, pad.dash};
    check(understudy_record_controls(recorder, 0, situation, ATTRIBUTES, controls, CONTROLS));
    check(understudy_record_reward(recorder, 0, game_step(&game, pad)));
  }
  check(understudy_recorder_close(recorder));
  return game;
}

static understudy_clone* load_clone(const char* path, const understudy_schema* schema) {
  understudy_graph* graph = NULL;
  understudy_clone* clone = NULL;
  check(understudy_graph_load(path, schema, &graph));
  check(understudy_clone_create(graph, 1, &clone));
  understudy_graph_destroy(graph); /* The clone keeps what it needs. */
  return clone;
}

/* With no count of matches, it plays in a window until that is closed. */
static void play_matches(const understudy_schema* schema, Player* player, long matches) {
  const int shown = matches == 0;
  const char* trouble = shown ? window_open() : NULL;
  if (trouble != NULL) fail(trouble);
  const uint32_t first_seed = shown ? (uint32_t)time(NULL) : 1000U * (uint32_t)player->kind;
  int played = 0, points = 0;
  for (; shown || played < matches; ++played) {
    const Game game = play_match(schema, player, first_seed + (uint32_t)played, shown);
    if (game.frame < MATCH_FRAMES) break;
    points += game.score;
    if (player->clone == NULL) continue;
    const understudy_explanation* why = NULL;
    check(understudy_clone_explain(player->clone, &why));
    if (played == 0) printf("The clone's last move of its first match:\n%s\n\n", why->text);
    check(understudy_clone_end_match(player->clone, game.score > 0));
  }
  if (shown) window_close();
  if (played > 0) printf("%s scored %.1f a match in %d matches\n", player->name, (double)points / played, played);
}

int main(int argc, char** argv) {
  understudy_schema* schema = declare_schema();
  const char* mode = argc >= 3 ? argv[1] : "";
  const long matches = strtol(argv[argc - 1], NULL, 10);
  if (strcmp(mode, "play") == 0 && argc == 3) {
    play_matches(schema, &(Player){.name = argv[2], .kind = UNDERSTUDY_HUMAN}, 0);
  } else if (strcmp(mode, "script") == 0 && argc == 3 && matches > 0) {
    play_matches(schema, &(Player){.name = "stand-in", .kind = UNDERSTUDY_SCRIPTED}, matches);
  } else if (strcmp(mode, "clone") == 0 && (argc == 3 || (argc == 4 && matches > 0))) {
    Player player = {.name = "clone", .kind = UNDERSTUDY_CLONE, .clone = load_clone(argv[2], schema)};
    play_matches(schema, &player, argc == 4 ? matches : 0);
    understudy_clone_destroy(player.clone);
  } else {
    fail("play NAME | script MATCHES | clone GRAPH [MATCHES]\nEvery match is recorded in takes/.");
  }
  understudy_schema_destroy(schema);
  return 0;
}
