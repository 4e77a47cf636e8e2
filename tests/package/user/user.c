/* The least that a user's program does: `user record` writes a take, and `user play` checks a clone of it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <understudy.h>

static void check(understudy_status status) {
  if (status == UNDERSTUDY_OK) return;
  fprintf(stderr, "%s\n", understudy_last_error());
  exit(1);
}

static double light_at(int turn) { return turn * turn % 7 > 1; }

static void record(const understudy_schema* schema) {
  understudy_recorder* recorder = NULL;
  check(understudy_recorder_create("t\xc3\xa2kes", "drive", &recorder));
  check(understudy_recorder_add_track(recorder, schema, "stand-in", UNDERSTUDY_SCRIPTED));
  for (uint32_t turn = 0, random = 1; turn < 2000; ++turn) {
    random = random * 1664525U + 1013904223U;
    const double light = random >> 31, pedal = light * 0.75;
    check(understudy_record_controls(recorder, 0, &light, 1, &pedal, 1));
  }
  check(understudy_recorder_close(recorder));
}

static int play(const understudy_schema* schema) {
  understudy_graph* graph = NULL;
  understudy_clone* clone = NULL;
  if (understudy_graph_load("absent.graph", schema, &graph) != UNDERSTUDY_BAD_FILE) return 1;
  check(understudy_graph_load("user.graph", schema, &graph));
  check(understudy_clone_create(graph, 1, &clone));
  int right = 0;
  for (int turn = 0; turn < 100; ++turn) {
    const double light = light_at(turn);
    double pedal = -1;
    check(understudy_clone_act(clone, &light, 1, &pedal, 1, NULL));
    right += pedal == light * 0.75;
  }
  check(understudy_graph_save(graph, "user.graph"));
  understudy_clone_destroy(clone);
  understudy_graph_destroy(graph);
  printf("libunderstudy %s: the clone obeyed %d lights of 100\n", understudy_version(), right);
  return right < 95;
}

int main(int argc, char** argv) {
  static const char* const lights[] = {"red", "green"};
  understudy_schema* schema = NULL;
  check(understudy_schema_create("traffic", 0, &schema));
  check(understudy_schema_add_category(schema, "light", lights, 2, 0));
  check(understudy_schema_add_axis(schema, "pedal", 0, 1));
  const int records = argc > 1 && strcmp(argv[1], "record") == 0;
  if (records) record(schema);
  const int failed = !records && play(schema);
  understudy_schema_destroy(schema);
  return failed;
}
