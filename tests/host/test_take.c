/* Takes: seeking, running the input again, and tweaks. */
#include <string.h>

#include "host/game_fixture.h"
#include "replay/take.h"
#include "volley/salvo.h"

enum {
  key_r = 21,
  key_space = 44,
  length = 300,
};

static const char script[] =
    "local state = volley.state { hits = 0 }\n"
    "local rain = volley.salvo { name = 'rain', speed = 1,\n"
    "  on_hit = function(hit) state.hits = state.hits + hit.time * 2 end }\n"
    "function volley.update()\n"
    "  if volley.input.pressed 'space' then rain:fire({ 0, 0, 0 }, { 0, 0, -9 }) end\n"
    "  if volley.input.pressed 'r' then volley.restart() end\n"
    "end";

static vl_take *start(game_fixture *fixture) {
  vl_take *take = vl_take_create(&(vl_take_def){fixture->def, "test", true, true, true, true});
  assert_true(vl_take_load(take, NULL));
  return take;
}

static void play(vl_take *take, uint64_t until) {
  while (take->at.step < until) {
    vl_input input = {0};
    vl_input_set_key(&input, key_space, take->at.step % 37 == 5);
    vl_input_set_key(&input, key_r, take->at.step == 200);
    assert_true(vl_take_can_step(take) && vl_take_step(take, &input));
  }
}

/* With no live input. */
static void go_to(vl_take *take, uint64_t step) {
  assert_true(vl_take_seek(take, step));
  while (take->at.step < step) {
    assert_true(vl_take_can_step(take) && vl_take_step(take, &(vl_input){0}));
  }
}

static const vl_salvo_def *rain_of(const vl_take *take) {
  vl_world *world = vl_game_world(take->game);
  return vl_def_of(world, vl_find(world, "rain"), &vl_salvo_type);
}

static bool tweak(vl_take *take, vl_field field, const void *value) {
  vl_world *world = vl_game_world(take->game);
  vl_tweak made;
  return vl_tweak_describe(world, vl_find(world, "rain"), field, value, &made) &&
         vl_take_tweak(take, &made);
}

static bool set_speed(vl_take *take, double speed) {
  return tweak(take, vl_field_named(vl_salvo_type.options, "speed"), &speed);
}

static vl_take *again(vl_take *old) {
  vl_take *take = vl_take_again(old, old->at.step);
  assert_true(vl_take_load(take, NULL));
  go_to(take, old->at.step);
  vl_take_destroy(old);
  return take;
}

static void any_step_can_be_reached_through_edits_tweaks_and_a_restart(void **state) {
  put_script(*state, "main.lua", script);
  vl_take *take = start(*state);
  uint64_t hashes[length + 1];
  for (uint64_t step = 0; step <= length; step++) {
    play(take, step);
    if (step % 70 == 69) {
      edit_file(*state, "main.lua", "hit.time *", "hit.time * 3 *");
      assert_true(vl_take_load(take, (const char *[]){"main.lua", NULL}));
    }
    assert_true(step % 50 != 20 || set_speed(take, 1 + (double)step / 100));
    hashes[step] = vl_game_hash(take->game);
    vl_checkpoints_offer(&take->checkpoints, take->game, &take->at, step % 23 == 0);
  }
  put_file(*state, "main.lua", "broken (");
  take->checks_hashes = true;
  vl_random random = vl_random_seeded(4);
  for (int i = 0; i < 40; i++) {
    uint64_t step = i == 0 ? length - 1 : i == 1 ? 0 : vl_random_up_to(&random, length);
    go_to(take, step);
    assert_int_equal(vl_game_hash(take->game), hashes[step]);
  }
  vl_take_destroy(take);
}

static void running_again_equals_having_played_the_new_code(void **state) {
  for (uint64_t end = 150; end <= length; end += 150) {
    put_script(*state, "main.lua", script);
    vl_take *take = start(*state);
    play(take, end);
    uint64_t old_hash = vl_game_hash(take->game);
    edit_file(*state, "main.lua", "speed = 1", "speed = 3");
    take = again(take);
    vl_take *fresh = start(*state);
    play(fresh, end);
    assert_int_equal(vl_game_hash(take->game), vl_game_hash(fresh->game));
    assert_int_not_equal(vl_game_hash(take->game), old_hash);
    go_to(take, 100);
    assert_near(rain_of(take)->speed, end > 200 ? 1 : 3, 0);
    vl_take_destroy(take);
    vl_take_destroy(fresh);
  }
}

static void a_tweak_lasts_until_the_script_changes_its_option(void **state) {
  put_script(*state, "main.lua", script);
  vl_take *take = start(*state);
  for (int speed = 2; speed <= 4; speed++) {
    play(take, take->at.step + 10);
    assert_true(set_speed(take, speed));
  }
  assert_false(set_speed(take, -1));
  edit_file(*state, "main.lua", "local rain", "volley.salvo {} volley.node {} local rain");
  take = again(take);
  assert_near(rain_of(take)->speed, 4, 0);
  edit_file(*state, "main.lua", "speed = 1", "speed = 2");
  take = again(take);
  assert_near(rain_of(take)->speed, 2, 0);
  vl_take_destroy(take);
}

static void a_tweak_in_the_past_keeps_the_input_after_it(void **state) {
  put_script(*state, "main.lua", script);
  vl_take *take = start(*state);
  play(take, 150);
  go_to(take, 60);
  assert_true(set_speed(take, 3));
  assert_int_equal(vl_take_length(take), 150);
  go_to(take, 150);
  vl_take *fresh = start(*state);
  play(fresh, 60);
  assert_true(set_speed(fresh, 3));
  play(fresh, 150);
  assert_int_equal(take->tape.end.chain, fresh->tape.end.chain);
  go_to(take, 20);
  vl_take_cut(take);
  assert_int_equal(vl_take_length(take), 20);
  vl_take_destroy(take);
  vl_take_destroy(fresh);
}

static void nested_options_colors_and_switches_can_be_tweaked(void **state) {
  put_script(*state, "main.lua", script);
  vl_take *take = start(*state);
  vl_field group = vl_field_named(vl_salvo_type.options, "end_offset");
  vl_field up = vl_field_named(group.option->members, "up");
  assert_true(tweak(take, (vl_field){up.option, group.offset + up.offset}, &(vl_range){2, 5}));
  assert_true(tweak(take, vl_field_named(vl_salvo_type.options, "color"), &(vl_color){1, 2, 3, 4}));
  assert_true(tweak(take, vl_field_named(vl_salvo_type.options, "count"), &(int32_t){7}));
  assert_true(tweak(take, vl_field_named(vl_salvo_type.options, "collide"), &(vl_filter){true}));
  assert_false(tweak(take, vl_field_named(vl_salvo_type.options, "name"), &(const char *){"x"}));
  take = again(take);
  const vl_salvo_def *rain = rain_of(take);
  assert_true(rain->end_offset.up.min == 2 && rain->end_offset.up.max == 5);
  assert_true(rain->looks.color.b == 3 && rain->pattern.count == 7 && rain->collide.enabled);
  vl_take_destroy(take);
}

static void hashes_of_another_edition_are_not_checked(void **state) {
  game_fixture *fixture = *state;
  put_script(fixture, "main.lua", script);
  for (uint32_t edition = VL_HASH_EDITION; edition <= VL_HASH_EDITION + 1; edition++) {
    vl_tape tape = {0};
    vl_tape_append(&tape, &(vl_entry){VL_ENTRY_HEADER, .header = {edition, 0, 60}});
    vl_tape_append(&tape, &(vl_entry){VL_ENTRY_START});
    vl_tape_append(&tape, &(vl_entry){VL_ENTRY_TICK, .tick = {VL_TICK_HASHED, 12345}});
    vl_take *take = vl_take_create(&(vl_take_def){fixture->def, "test", .keeps_tape = true});
    assert_true(vl_take_play(take, &tape));
    assert_int_equal(vl_take_step(take, NULL), edition != VL_HASH_EDITION);
    vl_take_destroy(take);
  }
}

static void checkpoints_stay_within_their_memory(void **state) {
  game_fixture *fixture = *state;
  load_main(fixture, "big = ('x'):rep(10 << 20)");
  vl_checkpoints all = {0};
  for (uint64_t step = 1; step <= 40; step++) {
    vl_checkpoints_offer(&all, fixture->game, &(vl_cursor){step, step}, 10);
    assert_true(all.count * all.last_size <= VL_CHECKPOINT_MEMORY);
  }
  assert_int_equal(vl_checkpoints_find(&all, 1)->at.step, 1);
  assert_true(vl_checkpoints_find(&all, 40)->at.step > 20);
  vl_checkpoints_cut(&all, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      game_test(any_step_can_be_reached_through_edits_tweaks_and_a_restart),
      game_test(running_again_equals_having_played_the_new_code),
      game_test(a_tweak_lasts_until_the_script_changes_its_option),
      game_test(a_tweak_in_the_past_keeps_the_input_after_it),
      game_test(nested_options_colors_and_switches_can_be_tweaked),
      game_test(hashes_of_another_edition_are_not_checked),
      game_test(checkpoints_stay_within_their_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
