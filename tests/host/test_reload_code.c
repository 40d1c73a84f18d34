/* Rules 4 and 5 of reload: new code reaches what play has made, and a failure changes nothing. */
#include "host/game_fixture.h"

static const char enemy_class[] =
    "local Enemy = {}\n"
    "Enemy.__index = Enemy\n"
    "function Enemy.new(hp) return setmetatable({ hp = hp }, Enemy) end\n"
    "function Enemy:speak() return 'old' .. self.hp end\n"
    "return Enemy";

static void instances_run_the_new_methods(void **state) {
  game_fixture *game = *state;
  put_script(game, "enemy.lua", enemy_class);
  load_main(game, "local Enemy = require 'enemy'\n"
                  "local s = volley.state { all = {}, boss = Enemy.new(9) }\n"
                  "function volley.update()\n"
                  "  for i = #s.all + 1, 3 do s.all[i] = Enemy.new(i) end\n"
                  "  print(s.all[1]:speak(), s.all[3]:speak(), s.boss:speak(), "
                  "getmetatable(s.all[2]) == Enemy)\n"
                  "  s.boss.hp = 8\n"
                  "end");
  run_ticks(game, 1);
  edit_file(game, "enemy.lua", "'old' .. self.hp end",
            "self:word() .. self.hp end\nfunction Enemy:word() return 'new' end");
  load(game);
  run_ticks(game, 1);
  edit_file(game, "enemy.lua", "'new'", "'third'");
  load(game);
  run_ticks(game, 1);
  assert_printed(game,
                 "old1\told3\told9\ttrue\nnew1\tnew3\tnew8\ttrue\nthird1\tthird3\tthird8\ttrue\n");
}

static void a_class_that_only_a_local_names_is_followed(void **state) {
  game_fixture *game = *state;
  load_main(game, "local Cat = {}\n"
                  "function Cat:speak() return 'old' end\n"
                  "local s = volley.state {}\n"
                  "s.cat = s.cat or setmetatable({}, { __index = Cat })\n"
                  "function volley.update() print(s.cat:speak(), s.cat.purr ~= nil) end");
  edit_main(game, "'old' end", "'new' end\nfunction Cat:purr() end");
  run_ticks(game, 1);
  assert_printed(game, "new\ttrue\n");
}

static void held_callbacks_are_renewed(void **state) {
  game_fixture *game = *state;
  put_script(
      game, "ai.lua",
      "local ai = { moves = {} }\n"
      "local function think() io.write 'a1 ' end\n"
      "function ai.moves.hop() io.write 'b1 ' end\n"
      "local function helper() return 'c1 ' end\n"
      "function ai.spawn()\n"
      "  volley.node { on_update = think }\n"
      "  volley.every(1 / 60, ai.moves.hop)\n"
      "  volley.node { on_update = function() io.write(helper(), 'd1 ') end }\n"
      "  local hop = ai.moves.hop\n"
      "  volley.task(function() local held = hop; while true do volley.wait(); held() end end)\n"
      "end\n"
      "return ai");
  load_main(game, "local ai = require 'ai'\nfunction volley.update() if volley.tick == 0 then "
                  "ai.spawn() end end");
  run_ticks(game, 1);
  game->output[0] = '\0';
  edit_file(game, "ai.lua", "a1", "a2");
  edit_file(game, "ai.lua", "b1", "b2");
  edit_file(game, "ai.lua", "c1", "c2");
  edit_file(game, "ai.lua", "d1", "d2");
  load(game);
  run_ticks(game, 1);
  /* Only the closure that play made finishes on its own code. */
  assert_printed(game, "a2 c2 d1 b2 b2 ");
}

static void an_alias_does_not_mix_functions_up(void **state) {
  game_fixture *game = *state;
  put_script(game, "ai.lua",
             "local ai = {}\nfunction ai.idle() return 'idle' end\n"
             "function ai.chase() return 'chase' end\nai.default = ai.idle\nreturn ai");
  load_main(game, "local ai = require 'ai'\n"
                  "local s = volley.state { mode = ai.idle, next_mode = ai.idle }\n"
                  "function volley.update()\n"
                  "  s.held = s.held or ai.idle\n"
                  "  print(s.held(), s.mode(), s.next_mode())\n"
                  "end");
  run_ticks(game, 1);
  edit_file(game, "ai.lua", "default = ai.idle", "default = ai.chase");
  edit_main(game, "next_mode = ai.idle", "next_mode = ai.chase");
  run_ticks(game, 1);
  assert_printed(game, "idle\tidle\tidle\nidle\tidle\tchase\n");
}

static void a_table_with_values_from_play_is_not_replaced(void **state) {
  game_fixture *game = *state;
  load_main(game, "local hero = { hp = 3, shout = function() return 'old' end }\n"
                  "local s = volley.state {}\n"
                  "s.hero = s.hero or hero\n"
                  "print(s.hero.hp)\n"
                  "function volley.update() s.hero.hp = 1; print(s.hero.shout()) end");
  run_ticks(game, 1);
  edit_main(game, "'old'", "'new'");
  run_ticks(game, 1);
  assert_printed(game, "3\nold\n1\nnew\n");
}

static void a_deleted_callback_is_never_called_again(void **state) {
  game_fixture *game = *state;
  load_main(game, "local s = volley.salvo { on_hit = print, on_update = print }\n"
                  "local n = volley.node {}\n"
                  "s:fire({ 0, 0, 0 }, { 0, 0, -9 })\n"
                  "s.on_done = print; function n:on_update() print 'n' end\n"
                  "function volley.update() print 'update' end function global() end\n"
                  "volley.every(0.1, print)");
  load_main(game, "local s = volley.salvo {}\nlocal n = volley.node {}\n"
                  "volley.after(2, function() print(s.hit_count, global) end)");
  run_ticks(game, 121);
  assert_printed(game, "12\tnil\n");
}

static void a_top_level_task_restarts(void **state) {
  game_fixture *game = *state;
  load_main(game, "volley.task(function()\n"
                  "  volley.box {}\n"
                  "  for i = 1, 9 do io.write(i, '/', #volley.all(), ' '); volley.wait(1) end\n"
                  "end)");
  run_ticks(game, 90);
  load(game);
  run_ticks(game, 70);
  assert_printed(game, "1/1 2/1 1/1 2/1 ");
}

static void a_failure_changes_nothing(void **state) {
  game_fixture *game = *state;
  put_script(game, "level.lua", "\nlocal wall = volley.box {}\nreturn {}");
  load_main(game, "require 'level'\n"
                  "local s = volley.state { hp = 1, bag = {} }\n"
                  "volley.salvo {}:fire({ 0, 0, 0 }, { 0, 0, -9 })\n"
                  "function volley.update() print(s.hp, #s.bag, #volley.all(), stray) end");
  run_ticks(game, 1);
  uint64_t hash = vl_game_hash(game->game);

  edit_file(game, "level.lua", "return {}", "return {{}");
  assert_false(try_load(game));
  assert_contains(vl_game_error(game->game), "level.lua:3: ");
  assert_int_equal(vl_game_hash(game->game), hash);

  edit_file(game, "level.lua", "return {{}",
            "volley.sphere {}; wall:destroy(); stray = 1\n"
            "volley.state.hp = 2; volley.state.bag[1] = 1; volley.quit()\n"
            "error 'thrown'");
  assert_false(try_load(game));
  assert_contains(vl_game_error(game->game), "level.lua:5: thrown");
  assert_int_equal(vl_game_hash(game->game), hash);
  assert_false(vl_game_requests(game->game).quit);
  run_ticks(game, 1);

  put_script(game, "level.lua", "\nlocal wall = volley.box {}\nvolley.box {}");
  load(game);
  run_ticks(game, 1);
  assert_printed(game, "1\t0\t1\tnil\n1\t0\t1\tnil\n1\t0\t2\tnil\n");
}

static void a_failed_first_load_leaves_a_fresh_game(void **state) {
  game_fixture *game = *state;
  put_script(game, "main.lua",
             "volley.box {}\nprint(volley.reloading, #volley.all())\nvolley.box { sise = 1 }");
  assert_false(try_load(game));
  edit_main(game, "sise = 1", "");
  assert_printed(game, "false\t1\nfalse\t1\n");
}

static void a_failed_callback_loses_no_other_event(void **state) {
  game_fixture *game = *state;
  load_main(game, "local function count(hit)\n"
                  "  if hit.index == 2 then error 'boom' end\n"
                  "  io.write(hit.index)\n"
                  "end\n"
                  "volley.salvo { count = 4, burst = 4, duration = 0.01, on_hit = count }:fire({ "
                  "0, 0, 0 }, { 0, 0, 1 })");
  assert_false(vl_game_tick(game->game, NULL, true));
  assert_contains(vl_game_error(game->game),
                  "main.lua:2: boom\nstack traceback:\n  main.lua:2: in ");
  assert_printed(game, "134");
  assert_int_equal(vl_world_clock(vl_game_world(game->game))->tick, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      game_test(instances_run_the_new_methods),
      game_test(a_class_that_only_a_local_names_is_followed),
      game_test(held_callbacks_are_renewed),
      game_test(an_alias_does_not_mix_functions_up),
      game_test(a_table_with_values_from_play_is_not_replaced),
      game_test(a_deleted_callback_is_never_called_again),
      game_test(a_top_level_task_restarts),
      game_test(a_failure_changes_nothing),
      game_test(a_failed_first_load_leaves_a_fresh_game),
      game_test(a_failed_callback_loses_no_other_event),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
