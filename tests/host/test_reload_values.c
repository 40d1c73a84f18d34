/* Rules 2 and 3 of reload: options, state, commands and random numbers. */
#include <string.h>

#include "host/game_fixture.h"

static void locals_start_afresh_and_state_lasts(void **state) {
  game_fixture *game = *state;
  load_main(game, "local SPEED = 123\n"
                  "local state = volley.state { hp = 100 }\n"
                  "print(SPEED, state.hp, volley.reloading)\n"
                  "function volley.update() state.hp = 37; SPEED = 0 end");
  run_ticks(game, 1);
  edit_main(game, "123", "456");
  assert_printed(game, "123\t100\tfalse\n456\t37\ttrue\n");
}

static void only_rewritten_options_take_effect(void **state) {
  game_fixture *game = *state;
  load_main(game, "local s = volley.salvo { count = 3, burst = 2, speed = 5, start_offset = { "
                  "distance = 1, up = 0 } }\n"
                  "print(s.count, s.burst, s.speed, s.radius, s.interval, s.start_offset.distance, "
                  "s.start_offset.up[2])\n"
                  "function volley.update()\n"
                  "  s.count, s.burst, s.speed, s.radius, s.interval = 7, 7, 7, 7, 7\n"
                  "  s.start_offset = { distance = 7, up = 7 }\n"
                  "end");
  assert_printed(game, "3\t2\t5.0\t0.1\t0.15\t1.0\t0.0\n");
  run_ticks(game, 1);
  /* `burst` was written at its default, and `interval` now is. */
  edit_main(game, "count = 3, burst = 2, speed = 5, start_offset = { distance = 1, up = 0 }",
            "count = 4, speed = 5, interval = 0.15, start_offset = { distance = 1 }");
  assert_printed(game, "4\t2\t7.0\t7.0\t0.15\t7.0\t1.0\n");
}

static void a_switch_can_be_rewritten(void **state) {
  game_fixture *game = *state;
  load_main(game, "local s = volley.salvo { collide = { layers = { 'a' } }, trail = 2 }\n"
                  "print(type(s.collide) == 'table' and s.collide.layers[1] or s.collide, s.trail "
                  "and s.trail.length)");
  edit_main(game, "'a' } }, trail = 2", "'b' } }, trail = 3");
  edit_main(game, "{ layers = { 'b' } }, trail = 3", "true, trail = false");
  edit_main(game, "collide = true, trail = false", "");
  assert_printed(game, "a\t2.0\nb\t3.0\ntrue\tfalse\nfalse\t0.35\n");
}

static void a_rewritten_position_is_no_motion(void **state) {
  game_fixture *game = *state;
  load_main(game, "volley.node { name = 'n', position = { 1, 0, 0 } }");
  run_ticks(game, 2);
  edit_main(game, "{ 1,", "{ 9,");
  vl_world *world = vl_game_world(game->game);
  assert_near(vl_world_pose_at(world, vl_find(world, "n"), 1).position.x, 9, 0);
  run_ticks(game, 1);
  assert_near(vl_world_pose_at(world, vl_find(world, "n"), 0).position.x, 9, 0);
}

static void a_deleted_assignment_is_undone(void **state) {
  game_fixture *game = *state;
  load_main(game, "local s = volley.salvo { count = 3 }\n"
                  "s.count = 5; s.end_offset.distance = 8; volley.gravity = { 0, -1, 0 }\n"
                  "print(s.count, s.end_offset.distance, volley.gravity)");
  edit_main(game, "s.count = 5; s.end_offset.distance = 8; volley.gravity = { 0, -1, 0 }", "");
  assert_printed(game, "5\t8.0\t(0, -1, 0)\n3\t3.0\t(0, -9.81, 0)\n");
}

static void state_merges_to_any_depth(void **state) {
  game_fixture *game = *state;
  load_main(
      game,
      "local s = volley.state { kept = 1, changed = 1, deleted = 1, at = volley.vec3(1, 1, 1),\n"
      "  deep = { kept = 1, changed = 1 }, bag = { 'a' }, kit = { 'a' }, gone = { 1 } }\n"
      "function volley.update()\n"
      "  if volley.tick == 0 then\n"
      "    s.kept, s.changed, s.deleted, s.earned, s.at, s.gone = 5, 5, 5, 5, volley.vec3(), nil\n"
      "    s.deep.kept, s.deep.changed, s.bag[2], s.kit[2] = 5, 5, 'b', 'b'\n"
      "    return\n"
      "  end\n"
      "  print(s.kept, s.changed, s.deleted, s.added, s.earned, s.at, s.gone, s == volley.state)\n"
      "  print(s.deep.kept, s.deep.changed, table.concat(s.bag), table.concat(s.kit))\n"
      "end");
  run_ticks(game, 1);
  edit_file(game, "main.lua", "changed = 1, deleted = 1", "changed = 2, added = 2");
  edit_main(game, "changed = 1 }, bag = { 'a' }, kit = { 'a' }",
            "changed = 2 }, bag = { 'a' }, kit = { 'z' }");
  run_ticks(game, 1);
  assert_printed(game, "5\t2\tnil\t2\t5\t(0, 0, 0)\tnil\ttrue\n5\t2\tab\tz\n");
}

static void modules_share_the_state(void **state) {
  game_fixture *game = *state;
  put_script(game, "score.lua", "volley.state { score = 0, tuning = { a = 1 } }");
  load_main(game, "require 'score'\n"
                  "local s = volley.state { score = 5, tuning = { b = 2 } }\n"
                  "print(s.score, s.tuning.a, s.tuning.b)\n"
                  "function volley.update() s.score, s.tuning.a, s.tuning.b = 9, 9, 9 end");
  run_ticks(game, 1);
  load(game);
  assert_printed(game, "5\t1\t2\n9\t9\t9\n");
}

static void data_merges_like_state(void **state) {
  game_fixture *game = *state;
  load_main(game, "local n = volley.node { data = { hp = 3, armor = 1 } }\n"
                  "print(n.data.hp, n.data.armor)\n"
                  "function volley.update() n.data.hp, n.data.armor = 0, 0 end");
  run_ticks(game, 1);
  edit_main(game, "armor = 1", "armor = 2");
  assert_printed(game, "3\t1\n0\t2\n");
}

static void timers_keep_their_phase(void **state) {
  game_fixture *game = *state;
  load_main(game, "volley.every(1, function(time) print(time) end)\n"
                  "volley.after(0.1, function() print 'once' end)");
  for (int i = 0; i < 5; i++) {
    run_ticks(game, 25);
    load(game);
  }
  assert_printed(game, "once\n1.0\n2.0\n");
  edit_main(game, "every(1,", "every(0.5,");
  run_ticks(game, 60);
  assert_printed(game, "2.5\n3.0\n");
}

static void commands_run_again_and_missiles_carry_on(void **state) {
  game_fixture *game = *state;
  load_main(game, "local s = volley.salvo { count = 2, duration = 2, on_hit = function(hit) "
                  "print('old', hit.time) end }\n"
                  "s:fire({ 0, 0, 0 }, { 0, 0, -9 })");
  run_ticks(game, 30);
  edit_file(game, "main.lua", "count = 2, duration = 2", "count = 1, duration = 4");
  edit_main(game, "'old'", "'new'");
  run_ticks(game, 150);
  assert_printed(game, "new\t1.0\nnew\t1.0\nnew\t2.5\n");
}

static const char dice[] =
    "local s = volley.salvo { count = 1, on_launch = function(shot) print(shot.points[2]) end }\n"
    "local roll = math.random(1 << 40)\n"
    "assert(volley.state { roll = roll }.roll == roll and (first or roll) == roll)\n"
    "first = roll\n"
    "function volley.update() print(math.random(1 << 40)); s:fire({ 0, 0, 0 }, { 0, 0, -9 }) end";

static void a_reload_reshuffles_nothing(void **state) {
  game_fixture *game = *state;
  load_main(game, dice);
  run_ticks(game, 20);
  char undisturbed[sizeof game->output];
  memcpy(undisturbed, game->output, sizeof undisturbed);
  vl_game_destroy(game->game);
  game->game = NULL;
  game->output[0] = '\0';

  load(game);
  run_ticks(game, 7);
  edit_main(game, "local s =", "volley.salvo {}:fire({ 0, 0, 0 }, { 1, 0, 0 })\nlocal s =");
  run_ticks(game, 13);
  assert_printed(game, undisturbed);
}

static const char triangle[] = "v -5 0 -5\nv 5 0 -5\nv 0 0 5\nf 1 2 3\n";

static void a_saved_model_replaces_the_old(void **state) {
  game_fixture *game = *state;
  put_file(game, "floor.obj", triangle);
  load_main(
      game,
      "\nvolley.mesh { file = 'floor.obj' }\n"
      "function volley.update()\n"
      "  if volley.tick == 0 then volley.mesh { file = 'floor.obj', position = { 20, 0, 0 } } end\n"
      "  for x = 0, 20, 20 do print(volley.raycast({ x, 9, 0 }, { 0, -1, 0 }, 20).distance) end\n"
      "end");
  run_ticks(game, 1);
  put_file(game, "floor.obj", "v -5 2 -5\nv 5 2 -5\nv 0 2 5\nf 1 2 3\n");
  load(game);
  run_ticks(game, 1);
  assert_printed(game, "9.0\n9.0\n7.0\n7.0\n");

  put_file(game, "floor.obj", "v 0 0 0\nf 1 2 3\n");
  assert_false(try_load(game));
  assert_contains(vl_game_error(game->game), "main.lua:2: mesh: floor.obj: ");
  run_ticks(game, 1);
  assert_printed(game, "7.0\n7.0\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      game_test(locals_start_afresh_and_state_lasts),
      game_test(only_rewritten_options_take_effect),
      game_test(a_switch_can_be_rewritten),
      game_test(a_rewritten_position_is_no_motion),
      game_test(a_deleted_assignment_is_undone),
      game_test(state_merges_to_any_depth),
      game_test(modules_share_the_state),
      game_test(data_merges_like_state),
      game_test(timers_keep_their_phase),
      game_test(commands_run_again_and_missiles_carry_on),
      game_test(a_reload_reshuffles_nothing),
      game_test(a_saved_model_replaces_the_old),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
