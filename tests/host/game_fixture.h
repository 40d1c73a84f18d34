/* A game whose files lie in memory, for tests that load, play, edit and reload. */
#ifndef VOLLEY_TESTS_GAME_FIXTURE_H
#define VOLLEY_TESTS_GAME_FIXTURE_H

#include "core/check.h"
#include "game.h"

enum {
  fixture_files = 8
};

typedef struct game_fixture {
  vl_game_def def;
  vl_game *game; /* made by the first load, so `def` may be changed until then */
  const char *paths[fixture_files + 1];
  char *texts[fixture_files];
  char output[8192];
} game_fixture;

/* cmocka's setup and teardown; the state is a game_fixture. */
int open_game_fixture(void **state);
int close_game_fixture(void **state);

#define game_test(test) cmocka_unit_test_setup_teardown(test, open_game_fixture, close_game_fixture)

/* Scripts get the line `local volley = require "volley"` in front, on their first line. */
void put_script(game_fixture *fixture, const char *path, const char *text);
void put_file(game_fixture *fixture, const char *path, const char *text);
/* Replaces the one place in the file that reads `old`. */
void edit_file(game_fixture *fixture, const char *path, const char *old, const char *replacement);

bool try_load(game_fixture *fixture);
/* These fail the test if the game does. */
void load(game_fixture *fixture);
void load_main(game_fixture *fixture, const char *text);
void edit_main(game_fixture *fixture, const char *old, const char *replacement);
void run_ticks(game_fixture *fixture, int count);

/* What was printed since the last call. */
#define assert_printed(fixture, expected) check_printed(fixture, expected, __FILE__, __LINE__)
void check_printed(game_fixture *fixture, const char *expected, const char *file, int line);

#endif
