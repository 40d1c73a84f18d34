/* Reloading with shells in the air. */
#include "host/game_fixture.h"

static const char game[] =
    "volley.box { name = 'wall', position = { 0, 0, -100.6 }, size = { 9, 9, 1 } }\n"
    "local cannon = volley.cannon { gravity = { 0, 0, 0 }, power = 500,\n"
    "  on_hit = function(hit) print(('old %.3f %.1f'):format(hit.time, hit.position.z)) end }\n"
    "if not volley.reloading then cannon:fire() end\n";

static void shells_fly_on_to_the_new_callback(void **state) {
  load_main(*state, game);
  run_ticks(*state, 30);
  edit_main(*state, "power = 500", "power = 9, radius = 2");
  edit_main(*state, "old", "new");
  run_ticks(*state, 120);
  assert_printed(*state, "new 2.000 -100.0\n");
}

static void shells_meet_an_edited_wall_and_survive_a_failed_save(void **state) {
  load_main(*state, game);
  run_ticks(*state, 30);
  edit_main(*state, "-100.6", "-50.6");
  edit_file(*state, "main.lua", "if not", "cannon:clear() volley.plane {} error 'broken' if not");
  assert_false(try_load(*state));
  run_ticks(*state, 120);
  assert_printed(*state, "old 1.000 -50.0\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      game_test(shells_fly_on_to_the_new_callback),
      game_test(shells_meet_an_edited_wall_and_survive_a_failed_save),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
