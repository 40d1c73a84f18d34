/* Reloading a game with a track and a moving cart. */
#include "host/game_fixture.h"
#include "volley/cart.h"

static const char game_text[] =
    "local track = volley.rails { waypoints = {\n"
    "  { name = 'a', position = { 0, 0, 0 }, next = 'b' },\n"
    "  { name = 'b', position = { 8, 0, 0 }, next = 'c', alt_next = 'd', lever = 'red' },\n"
    "  { name = 'c', position = { 12, 0, 0 } }, { name = 'd', position = { 8, 0, 4 } },\n"
    "} }\n"
    "local cart = volley.cart { track = track, start = 'a', speed = 2 }\n"
    "local wagon = volley.wagon { cart = cart }\n"
    "volley.every(1, function() print(('timer %g'):format(volley.now)) end)\n"
    "function volley.update() if volley.tick == 0 then cart:pull() end end\n"
    "print(('%.2f %.2f %.2f %s'):format(cart.position.x, cart.position.z, wagon.position.x, "
    "track:get 'red'))\n";

static game_fixture *start(void **state) {
  game_fixture *game = *state;
  load_main(game, game_text);
  run_ticks(game, 30);
  assert_printed(game, "0.00 0.00 0.00 main\n");
  return game;
}

static void five_reloads_leave_one_timer_and_one_cart(void **state) {
  game_fixture *game = start(state);
  for (int i = 0; i < 5; i++) {
    load(game);
    assert_printed(game, "1.00 0.00 0.00 alt\n");
  }
  run_ticks(game, 60);
  load(game);
  assert_printed(game, "timer 1\n3.00 0.00 2.00 alt\n");
  assert_null(vl_next_record(vl_first_record(vl_game_world(game->game), &vl_cart_type)));
}

static void a_cart_keeps_its_share_of_an_edited_link(void **state) {
  game_fixture *game = start(state);
  edit_main(game, "{ 8, 0, 0 }", "{ 16, 0, 0 }");
  assert_printed(game, "2.00 0.00 1.00 alt\n");
}

static void a_cart_whose_link_is_gone_moves_to_the_nearest(void **state) {
  game_fixture *game = start(state);
  edit_main(game, "{ 0, 0, 0 }, next = 'b' },",
            "{ 0, 0, 1 }, next = 'n' }, { name = 'n', position = { 4, 0, 1 }, next = 'b' },");
  assert_printed(game, "1.00 1.00 0.00 alt\n");
}

static void a_bad_track_leaves_the_old_one_running(void **state) {
  game_fixture *game = start(state);
  uint64_t hash = vl_game_hash(game->game);
  edit_file(game, "main.lua", "next = 'c'", "next = 'z'");
  assert_false(try_load(game));
  assert_contains(vl_game_error(game->game), "main.lua:1: rails: waypoint \"b\": next names \"z\"");
  assert_true(vl_game_hash(game->game) == hash);
  run_ticks(game, 15);
  edit_main(game, "next = 'z'", "next = 'c'");
  assert_printed(game, "1.50 0.00 0.50 alt\n");
}

static void rewritten_options_take_effect(void **state) {
  game_fixture *game = start(state);
  edit_main(game, "speed = 2", "speed = 8");
  run_ticks(game, 15);
  edit_main(game, "lever = 'red'", "lever = 'red', state = 'alt'");
  edit_main(game, ", state = 'alt'", "");
  edit_main(game, "start = 'a'", "start = 'b'");
  assert_printed(
      game, "1.00 0.00 0.00 alt\n3.00 0.00 2.00 alt\n3.00 0.00 2.00 main\n8.00 0.00 7.00 main\n");
}

static void a_lever_body_is_checked_against_the_new_track(void **state) {
  game_fixture *game = *state;
  load_main(game, "local track = volley.rails { map = '     a\\nS----<---G\\n     |' }\n"
                  "volley.lever { track = track, lever = 'a' }");
  edit_file(game, "main.lua", "     a", "     b");
  assert_false(try_load(game));
  assert_contains(vl_game_error(game->game), "main.lua:2: lever: the track has no lever \"a\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      game_test(a_lever_body_is_checked_against_the_new_track),
      game_test(five_reloads_leave_one_timer_and_one_cart),
      game_test(a_cart_keeps_its_share_of_an_edited_link),
      game_test(a_cart_whose_link_is_gone_moves_to_the_nearest),
      game_test(a_bad_track_leaves_the_old_one_running),
      game_test(rewritten_options_take_effect),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
