/* A save keeps what play has rearranged: parents, callbacks, tables and cameras. */
#include "host/game_fixture.h"

/* Loads, plays two ticks, saves an edit, and plays one more, in which SHOW prints. */
static void play_and_save(game_fixture *game, const char *text, const char *old,
                          const char *replacement) {
  load_main(game, text);
  run_ticks(game, 2);
  edit_main(game, old, replacement);
  run_ticks(game, 1);
}

#define SHOW(values)                                                                               \
  "\nfunction volley.update() if volley.tick >= 2 then print(" values ") end end --edit"

static void a_child_that_left_its_parent_outlives_it(void **state) {
  play_and_save(*state,
                "local chest, player = volley.box {}, volley.capsule {}\n"
                "local sword = volley.box { parent = chest }\n"
                "local listed = #volley.all() .. tostring(volley.raycast({ 0.49, 0.49, 5 }, { 0, "
                "0, -1 }, 9, { ignore = { player } }))\n"
                "volley.after(0, function() sword.parent = player; chest:destroy() end)" SHOW(
                    "sword.parent == player, listed"),
                "--edit", "--");
  assert_printed(*state, "true\t2nil\n");
}

static void an_edit_reaches_its_own_table_wherever_that_is(void **state) {
  play_and_save(
      *state,
      "local pistol, rifle = { damage = 1 }, { damage = 5 }\n"
      "local s = volley.state { weapon = pistol, list = { { hp = 1 }, { hp = 2 }, { hp = 3 } }, at "
      "= { x = 0, y = 0 }, bag = { 'a' } }\n"
      "volley.after(0, function() s.weapon, s.at, s.bag[2] = rifle, { x = 7, y = 7 }, 'b'; "
      "table.remove(s.list, 1) end)" SHOW("s.weapon.damage, pistol.damage, #s.list, s.list[1].hp, "
                                          "s.list[2].hp, s.at.x, s.at.y, next(s.bag)"),
      "1 }, { damage = 5 }\nlocal s = volley.state { weapon = pistol, list = { { hp = 1 }, { hp = "
      "2 }, { hp = 3 } }, at = { x = 0, y = 0 }, bag = { 'a' } }",
      "2 }, { damage = 5 }\nlocal s = volley.state { weapon = pistol, list = { { hp = 1 }, { hp = "
      "20 }, { hp = 3 } }, at = { x = 1, y = 0 }, bag = {} }");
  assert_printed(*state, "5\t2\t2\t20\t3\t1\t7\tnil\n");
}

static void an_entity_that_its_body_points_at_stays_one(void **state) {
  game_fixture *game = *state;
  play_and_save(game,
                "local Enemy, all = {}, {}\nEnemy.__index = Enemy\n"
                "function Enemy:name() return 'old' end\n"
                "for i = 1, 2000 do\n"
                "  local self = setmetatable({ hp = 10, all = all }, Enemy)\n"
                "  self.body = volley.node { data = { enemy = self } }\n"
                "  self.mana, self.armor = 10, 10\n"
                "  all[i] = self\n"
                "end\n"
                "local e = all[7]\n"
                "volley.after(0, function() e.hp, e.mana, e.armor = 1, 1, 1 end)" SHOW(
                    "e.body.data.enemy == e, e.all == all, e.hp, e.mana, e.armor, e:name()"),
                "'old'", "'new'");
  edit_main(game, "10, 10", "10, 20");
  run_ticks(game, 1);
  assert_printed(game, "true\ttrue\t1\t1\t1\tnew\ntrue\ttrue\t1\t1\t20\tnew\n");
}

static void a_table_in_the_state_can_gain_a_class(void **state) {
  play_and_save(
      *state,
      "local Hero = { __index = { kind = 'hero' } }\nlocal s = volley.state { p = { hp = 1 } }\n"
      "volley.after(0, function() s.p.hp = 5 end)" SHOW("s.p.kind, s.p.hp"),
      "{ hp = 1 }", "setmetatable({ hp = 1 }, Hero)");
  assert_printed(*state, "hero\t5\n");
}

static void a_module_required_in_play_leaves_the_state_alone(void **state) {
  game_fixture *game = *state;
  put_script(game, "level.lua", "volley.state { score = 0, lives = 3 }\nvolley.box {}");
  play_and_save(game,
                "local s = volley.state { score = 0 }\n"
                "volley.after(0, function() s.score = 50; require 'level' end)" SHOW(
                    "s.score, s.lives, #volley.all()"),
                "--edit", "--");
  edit_main(game, "; require 'level'", "");
  run_ticks(game, 1);
  assert_printed(game, "50\t3\t1\n50\tnil\t0\n");
}

static void functions_and_classes_are_followed_through_renames_and_lists(void **state) {
  game_fixture *game = *state;
  play_and_save(game,
                "local kinds = {\n"
                "  { think = function() return 'walk' end },\n"
                "}\n"
                "local Enemy = {}\n"
                "function Enemy.speak() return 'old' end\n"
                "local s = volley.state {}\n"
                "volley.after(0, function() s.think, s.e = kinds[1].think, setmetatable({}, { "
                "__index = Enemy }) end)" SHOW("s.think(), s.e.speak(), s.e.size"),
                "kinds = {\n", "kinds = {\n  { think = function() return 'fly' end },\n");
  edit_main(game, "Enemy = {}\nfunction Enemy.speak() return 'old'",
            "Foe = { size = 2 }\nfunction Foe.speak() return 'new'");
  run_ticks(game, 1);
  assert_printed(game, "walk\told\tnil\nwalk\tnew\t2\n");
}

static void a_deleted_function_stops_for_those_that_hold_it(void **state) {
  game_fixture *game = *state;
  put_script(game, "ai.lua", "local ai = {}\nfunction ai.think() print 'think' end\nreturn ai");
  load_main(game, "local ai = require 'ai'\nvolley.after(0, function() volley.node { on_update = "
                  "ai.think } end)");
  run_ticks(game, 2);
  edit_file(game, "ai.lua", "function ai.think() print 'think' end\n", "");
  load(game);
  run_ticks(game, 2);
  assert_printed(game, "think\n");
}

static void what_play_swapped_stays_until_it_is_rewritten(void **state) {
  game_fixture *game = *state;
  play_and_save(game,
                "local function a() end\nlocal function b() end\nlocal function c() end\n"
                "local names = { [a] = 'a', [b] = 'b', [c] = 'c' }\n"
                "local s = volley.salvo { on_hit = a, on_update = function(self)\n  self.on_update "
                "= nil\nend }\n"
                "s.start_offset.distance = 9\nvolley.update = a\nvolley.gravity = { 0, -20, 0 }\n"
                "volley.after(0, function() s.on_hit, volley.update, volley.gravity, "
                "s.start_offset.up = b, b, { 0, 1, 0 }, 5 end)\n"
                "volley.every(1 / 60, function() if volley.tick >= 2 then\n"
                "  print(names[s.on_hit], s.on_update, names[volley.update], volley.gravity.y, "
                "s.start_offset.up[1])\nend end) --edit",
                "--edit", "--");
  edit_file(game, "main.lua", "on_hit = a", "on_hit = c");
  edit_main(game, "update = a\nvolley.gravity = { 0, -20", "update = c\nvolley.gravity = { 0, -30");
  run_ticks(game, 1);
  assert_printed(game, "b\tnil\tb\t1.0\t5.0\nc\tnil\tc\t-30.0\t5.0\n");
}

static void a_spent_timer_fires_again_once_rewritten_or_mended(void **state) {
  game_fixture *game = *state;
  load_main(game, "volley.after(0.01, function() prnt 'fire' end)");
  assert_false(vl_game_tick(game->game, NULL, true));
  edit_main(game, "prnt", "print");
  run_ticks(game, 2);
  edit_main(game, "'fire'", "'again'");
  run_ticks(game, 2);
  edit_main(game, "after", "every");
  run_ticks(game, 1);
  assert_printed(game, "fire\nagain\n");
}

static void the_camera_shown_is_a_fresh_games_unless_play_chose(void **state) {
  game_fixture *game = *state;
  play_and_save(game, "\nlocal main = volley.camera {}" SHOW("main.active"), "local main",
                "local top = volley.camera { fov = 9 }\nlocal main");
  edit_main(game, "--edit", "\ntop:activate()");
  run_ticks(game, 1);
  edit_main(game, "top:activate()", "--edit");
  run_ticks(game, 1);
  edit_main(game, "--edit",
            "\nvolley.camera {}\ntop:activate()\nvolley.after(0, function() main:activate(); "
            "top:destroy() end)");
  run_ticks(game, 1);
  load(game);
  run_ticks(game, 1);
  assert_printed(game, "true\nfalse\ntrue\nfalse\ntrue\n");
}

static void a_deleted_look_at_is_undone(void **state) {
  play_and_save(*state, "local n = volley.node {}\nn:look_at { 5, 0, 0 }" SHOW("n.forward"),
                "n:look_at { 5, 0, 0 }", "");
  assert_printed(*state, "(0, 0, -1)\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      game_test(a_child_that_left_its_parent_outlives_it),
      game_test(an_edit_reaches_its_own_table_wherever_that_is),
      game_test(an_entity_that_its_body_points_at_stays_one),
      game_test(a_table_in_the_state_can_gain_a_class),
      game_test(a_module_required_in_play_leaves_the_state_alone),
      game_test(functions_and_classes_are_followed_through_renames_and_lists),
      game_test(a_deleted_function_stops_for_those_that_hold_it),
      game_test(what_play_swapped_stays_until_it_is_rewritten),
      game_test(a_spent_timer_fires_again_once_rewritten_or_mended),
      game_test(the_camera_shown_is_a_fresh_games_unless_play_chose),
      game_test(a_deleted_look_at_is_undone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
