/* The panel, worked with input records, and read from the marks that it draws. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tweak_fixture.h"
#include "tweaker/pick.h"
#include "tweaker/tweaker.h"
#include "tweaker/widgets.h"

enum {
  key_one = 30,
  key_return = 40,
  key_escape = 41,
  key_minus = 45,
  key_period = 55,
};

/* From a row's name to the middle of its sliders, in points. */
static const float to_slider = 223;

typedef struct desk {
  tweak_fixture *fixture;
  vl_tweaker *tweaker;
  vl_input devices;
  vl_input passed; /* to the game, in the last frame */
  vl_scene scene;
} desk;

static void copy_to_file(void *fixture, const char *text) {
  write_text(fixture, "clipboard", text);
}

static void run_frame(desk *at) {
  tweak_fixture *fixture = at->fixture;
  vl_tweaker_host host = {fixture->game, fixture->folder_path, 1, sink_of(fixture), copy_to_file};
  vl_input real = vl_input_take(&at->devices);
  at->passed = real;
  vl_tweaker_update(at->tweaker, &host, &real, &at->passed);
  vl_scene_gather(&at->scene, vl_game_world(fixture->game), 1);
  vl_tweaker_draw(at->tweaker, vl_game_world(fixture->game), &at->scene);
}

static void hold(desk *at, int key, bool is_down) {
  vl_input_set_key(&at->devices, key, is_down);
  run_frame(at);
}

static void tap(desk *at, int key) {
  hold(at, key, true);
  hold(at, key, false);
}

static void move_by(desk *at, float x, float y) {
  at->devices.mouse[0] += x;
  at->devices.mouse[1] += y;
  at->devices.mouse_delta[0] = x;
  at->devices.mouse_delta[1] = y;
  run_frame(at);
}

static const vl_mark *text_starting(const desk *at, const char *start) {
  const vl_mark *marks = at->scene.lists[VL_SCENE_MARKS].items;
  const vl_mark *found = NULL;
  for (uint32_t i = 0; i < at->scene.lists[VL_SCENE_MARKS].count; i++) {
    bool is_it = marks[i].kind == VL_MARK_TEXT &&
                 strncmp(vl_scene_text(&at->scene, &marks[i]), start, strlen(start)) == 0;
    found = is_it && found == NULL ? &marks[i] : found;
  }
  return found;
}

static void point_at(desk *at, const char *text, float right) {
  const vl_mark *mark = text_starting(at, text);
  if (mark == NULL) {
    fail_msg("the panel does not show '%s'", text);
    return;
  }
  move_by(at, mark->x + right - at->devices.mouse[0], mark->y - at->devices.mouse[1]);
}

static void click(desk *at, const char *text, float right) {
  point_at(at, text, right);
  tap(at, VL_MOUSE_LEFT);
}

static void drag(desk *at, const char *row, float right, float distance) {
  point_at(at, row, to_slider + right);
  hold(at, VL_MOUSE_LEFT, true);
  move_by(at, distance, 0);
  hold(at, VL_MOUSE_LEFT, false);
}

static int open_desk(void **state) {
  desk *at = calloc(1, sizeof *at);
  *state = at;
  at->tweaker = vl_tweaker_create();
  at->scene = vl_scene_empty(vl_default_allocator());
  return open_tweak_fixture((void **)&at->fixture);
}

static int close_desk(void **state) {
  desk *at = *state;
  int status = close_tweak_fixture((void **)&at->fixture);
  vl_tweaker_destroy(at->tweaker);
  vl_scene_free(&at->scene);
  free(at);
  return status;
}

/* Opens the page of the variable `it`. */
static vl_id open_page(desk *at, const char *script, const char *kind) {
  start_script(at->fixture, script);
  tap(at, VL_KEY_F1);
  click(at, "it", 4);
  return object_in(at->fixture, kind);
}

static void a_drag_changes_the_game_and_save_the_script(void **state) {
  desk *at = *state;
  vl_id salvo = open_page(at, "local it = volley.salvo { speed = 2 }", "salvo");
  assert_non_null(text_starting(at, "salvo  main.lua:1"));
  drag(at, "speed", 0, 50);
  assert_non_null(text_starting(at, "Divides the flight time.\nWas 2."));
  assert_near(number_at(at->fixture, salvo, "speed", 0), 3, 0);
  hold(at, VL_KEY_SHIFT, true);
  drag(at, "speed", 0, -7);
  hold(at, VL_KEY_SHIFT, false);
  click(at, "Save 1", 0);
  assert_string_equal(read_back(at->fixture, "main.lua").bytes,
                      "local it = volley.salvo { speed = 2.986 }");
  assert_non_null(text_starting(at, "Saved 1 tweak in main.lua."));
}

static void a_drag_stays_within_what_is_allowed(void **state) {
  desk *at = *state;
  vl_id salvo = open_page(at, "local it = volley.salvo { duration = { 1, 2 } }", "salvo");
  drag(at, "speed", 0, -900);
  assert_near(number_at(at->fixture, salvo, "speed", 0), 0.01, 0);
  drag(at, "count", 0, 30);
  assert_near(number_at(at->fixture, salvo, "count", 0), 16, 0);
  drag(at, "duration", -40, 100);
  assert_near(number_at(at->fixture, salvo, "duration", 0), 3, 0);
  assert_near(number_at(at->fixture, salvo, "duration", 1), 3, 0);
}

static void a_number_can_be_typed_unseen_by_the_game(void **state) {
  desk *at = *state;
  vl_id salvo = open_page(at, "local it = volley.salvo { flight_speed = 9 }", "salvo");
  click(at, "flight_speed", to_slider);
  const int keys[] = {key_one + 3, key_period, key_one + 1, key_one + 4, key_return};
  for (int i = 0; i < 5; i++) {
    hold(at, keys[i], true);
    run_frame(at);
    assert_false(vl_keys_have(&at->passed.down, keys[i]));
    hold(at, keys[i], false);
  }
  assert_near(number_at(at->fixture, salvo, "flight_speed", 0), 4.25, 0);
  tap(at, VL_MOUSE_LEFT);
  tap(at, key_one);
  tap(at, key_escape);
  assert_near(number_at(at->fixture, salvo, "flight_speed", 0), 4.25, 0);
  tap(at, VL_MOUSE_LEFT);
  tap(at, key_minus);
  tap(at, key_return);
  assert_true(isnan(number_at(at->fixture, salvo, "flight_speed", 0)));
  hold(at, key_one, true);
  assert_true(vl_keys_have(&at->passed.pressed, key_one));
}

static void the_mouse_is_the_games_only_beside_the_panel(void **state) {
  desk *at = *state;
  open_page(at, "local it = volley.salvo {}", "salvo");
  point_at(at, "speed", to_slider);
  at->devices.wheel = 1;
  hold(at, VL_MOUSE_LEFT, true);
  assert_near(at->passed.wheel, 0, 0);
  move_by(at, -700, 0);
  assert_false(vl_keys_have(&at->passed.down, VL_MOUSE_LEFT));
  assert_near(at->passed.mouse_delta[0], 0, 0);
  hold(at, VL_MOUSE_LEFT, false);
  assert_false(vl_keys_have(&at->passed.released, VL_MOUSE_LEFT));
  hold(at, VL_MOUSE_LEFT, true);
  assert_true(vl_keys_have(&at->passed.pressed, VL_MOUSE_LEFT));
}

static void tweaks_can_be_taken_back_copied_and_made_again(void **state) {
  desk *at = *state;
  vl_id spring = open_page(at, "local it = volley.spring { half_life = 0.25 }", "spring");
  drag(at, "frequency", 0, 40);
  assert_true(isnan(number_at(at->fixture, spring, "half_life", 0)));
  click(at, "Revert", 0);
  assert_near(number_at(at->fixture, spring, "half_life", 0), 0.25, 0);
  assert_null(vl_tweaker_unsaved(at->tweaker, at->fixture->game));
  drag(at, "damping", 0, -50);
  /* exp(-pi * 0.5 / sqrt(0.75)) */
  assert_non_null(text_starting(at, "From 0 to 1: overshoots by 16%"));
  click(at, "Copy Lua", 0);
  assert_string_equal(read_back(at->fixture, "clipboard").bytes,
                      "-- main.lua:1\nvolley.spring { damping = 0.5 }\n");
  start_game(at->fixture);
  click(at, "Reapply", 0);
  assert_near(number_at(at->fixture, spring, "damping", 0), 0.5, 0);
  point_at(at, "damping", to_slider);
  tap(at, VL_MOUSE_RIGHT);
  assert_near(number_at(at->fixture, spring, "damping", 0), 1, 0);
}

/* As in a re-simulation: a new game, with other ids, in which the tweak is made again as input. */
static void a_tweak_is_followed_into_a_new_game(void **state) {
  desk *at = *state;
  vl_id old = open_page(at, "local it = volley.salvo { speed = 2 }", "salvo");
  drag(at, "speed", 0, 50);
  start_script(at->fixture, "volley.box {}\nlocal it = volley.salvo { speed = 2 }");
  assert_false(vl_id_equal(old, object_in(at->fixture, "salvo")));
  tweak(at->fixture, object_in(at->fixture, "salvo"), "speed", 0, 3);
  run_frame(at);
  assert_non_null(text_starting(at, "salvo  main.lua:2"));
  hold(at, VL_KEY_CONTROL, true);
  hold(at, VL_KEY_S, true);
  assert_false(vl_keys_have(&at->passed.down, VL_KEY_S));
  assert_contains(read_back(at->fixture, "main.lua").bytes, "speed = 3");
}

static void a_click_picks_the_nearest_thing_that_is_drawn(void **state) {
  desk *at = *state;
  start_script(at->fixture,
               "volley.camera { orthographic = 7.2, position = { 0, 0, 10 } }\n"
               "volley.box { name = 'wall', size = { 9, 4, 1 }, position = { 0, 0, -3 } }\n"
               "volley.sphere { name = 'ghost', radius = 1, solid = false }\n"
               "volley.box { visible = false, position = { 0, 0, 3 } }\n"
               "volley.mesh { name = 'sail', triangles = { { 1, 2, 3 } },\n"
               "  vertices = { { -4, 0, 0 }, { -2, 0, 0 }, { -4, 2, 0 } } }\n");
  const vl_world *world = vl_game_world(at->fixture->game);
  static const struct {
    vl_pixel pixel;
    const char *name;
  } clicks[] = {{{640, 360}, "ghost"}, {{735, 360}, "ghost"}, {{720, 280}, "wall"},
                {{300, 300}, "sail"},  {{360, 240}, "wall"},  {{640, 100}, "nothing"}};
  for (size_t i = 0; i < sizeof clicks / sizeof *clicks; i++) {
    assert_true(vl_id_equal(vl_pick(world, clicks[i].pixel), vl_find(world, clicks[i].name)));
  }
  tap(at, VL_KEY_F1);
  move_by(at, 640, 360);
  hold(at, VL_MOUSE_LEFT, true);
  assert_false(vl_keys_have(&at->passed.pressed, VL_MOUSE_LEFT));
  assert_non_null(text_starting(at, "sphere  main.lua:3"));
  vl_destroy(vl_game_world(at->fixture->game), vl_find(world, "ghost"));
  run_frame(at);
  assert_non_null(text_starting(at, "Tweak"));
}

typedef struct fan_def {
  vl_object_def object;
  double thrust;
} fan_def;

static const vl_option fan_options[] = {
    {"object", VL_INCLUDE, .members = vl_object_options, .size = sizeof(vl_object_def)},
    {"thrust", VL_NUMBER, offsetof(fan_def, thrust), .limits = &vl_zero_to_one, .unit = "kN",
     .help = "How hard it blows."},
    {0},
};

static void any_registered_type_gets_a_page(void **state) {
  static const vl_type fan_type = {"fan", "", fan_options, sizeof(fan_def), sizeof(fan_def)};
  desk *at = *state;
  start_script(at->fixture, "");
  vl_id fan = vl_create(vl_game_world(at->fixture->game), &fan_type, &(fan_def){{"it"}, 0.25});
  tap(at, VL_KEY_F1);
  click(at, "it", 4);
  point_at(at, "thrust", 0);
  assert_non_null(text_starting(at, "kN"));
  assert_non_null(text_starting(at, "How hard it blows.\nTakes a number from 0 to 1 (kN)."));
  drag(at, "thrust", 0, 100);
  assert_near(number_at(at->fixture, fan, "thrust", 0), 0.75, 0);
}

static void a_long_list_folds_and_scrolls(void **state) {
  desk *at = *state;
  start_script(at->fixture, "for _ = 1, 5000 do volley.box {} end");
  tap(at, VL_KEY_F1);
  assert_null(text_starting(at, "box 1"));
  click(at, "box (5000)", 4);
  assert_non_null(text_starting(at, "box 1"));
  at->devices.wheel = -1e6F;
  run_frame(at);
  assert_non_null(text_starting(at, "box 5000"));
  assert_true(at->scene.lists[VL_SCENE_MARKS].count < 100);
}

static void random_input_breaks_nothing(void **state) {
  static const int keys[] = {VL_MOUSE_LEFT, VL_MOUSE_LEFT, VL_MOUSE_LEFT, VL_MOUSE_RIGHT,
                             key_one,       key_one + 8,   key_minus,     key_period,
                             key_return,    VL_KEY_SHIFT};
  desk *at = *state;
  start_script(at->fixture,
               "volley.salvo { name = ('\\xff\\n\\u{65e5}'):rep(200) } volley.cannon {}\n"
               "volley.recoil {} volley.spring { value = { 1, 2, 3 } } volley.spring_arm {}\n"
               "volley.cart { track = volley.rails { map = 'S--G' } } volley.box {}");
  tap(at, VL_KEY_F1);
  vl_random random = vl_random_seeded(1);
  int saved = 0;
  for (int frame = 0; frame < 6000; frame++) {
    bool goes_back = frame % 150 == 0;
    vl_vec3 draw = random_vec3(&random, 1);
    if (goes_back && text_starting(at, "List") != NULL) {
      hold(at, VL_MOUSE_LEFT, false);
      click(at, "List", 0);
    } else if (draw.z > 0.3) {
      move_by(at, (float)(1068 + 160 * draw.x) - at->devices.mouse[0],
              (float)(350 + 290 * draw.y) - at->devices.mouse[1]);
    }
    int key = keys[(int)vl_random_range(&random, (vl_range){0, 10})];
    hold(at, key, !vl_keys_have(&at->devices.down, key));
    if (text_starting(at, "Saved") != NULL && frame % 5 == 0) {
      saved++;
      assert_true(vl_game_load(at->fixture->game, (const char *const[]){"main.lua", NULL}));
    }
    assert_true(vl_game_tick(at->fixture->game, &at->passed, false));
  }
  assert_true(saved > 0);
}

#define desk_test(test) cmocka_unit_test_setup_teardown(test, open_desk, close_desk)

int main(void) {
  const struct CMUnitTest tests[] = {
      desk_test(a_drag_changes_the_game_and_save_the_script),
      desk_test(a_drag_stays_within_what_is_allowed),
      desk_test(a_number_can_be_typed_unseen_by_the_game),
      desk_test(the_mouse_is_the_games_only_beside_the_panel),
      desk_test(tweaks_can_be_taken_back_copied_and_made_again),
      desk_test(a_tweak_is_followed_into_a_new_game),
      desk_test(a_click_picks_the_nearest_thing_that_is_drawn),
      desk_test(any_registered_type_gets_a_page),
      desk_test(a_long_list_folds_and_scrolls),
      desk_test(random_input_breaks_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
