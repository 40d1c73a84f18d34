/* Ghosts: where two takes differ, and nowhere else. */
#include "host/game_fixture.h"
#include "replay/ghosts.h"

/* One ball flies along X for a second, at a height. Another always circles. */
static const char flight[] =
    "volley.camera { position = { 0, 0, 50 } }\n"
    "local ball, moon = volley.sphere { position = { 0, 1, 0 } }, volley.sphere {}\n"
    "function volley.update()\n"
    "  ball.position = { 6 * math.min(volley.time + volley.dt, 1), ball.position.y, 0 }\n"
    "  moon.position = { math.sin(volley.time), -5, math.cos(volley.time) }\n"
    "end";

/* In a fresh game, which the caller destroys. */
static vl_game *trace_game(game_fixture *fixture, vl_trace *trace, uint64_t ticks) {
  vl_game *game = vl_game_create(&fixture->def);
  if (!vl_game_load(game, NULL)) {
    fail_msg("%s", vl_game_error(game));
  }
  for (uint64_t step = 1; step <= ticks; step++) {
    assert_true(vl_game_tick(game, NULL, false));
    vl_trace_add(trace, vl_game_world(game), step);
  }
  return game;
}

/* The ghosts alone, of a take that ran for `old_ticks`, over an edited one at `ticks`. */
static vl_scene compare(game_fixture *fixture, uint64_t old_ticks, const char *old,
                        const char *replacement, uint64_t ticks) {
  vl_ghosts ghosts = {0};
  vl_trace trace = {0};
  vl_game *first = trace_game(fixture, &ghosts.paths, old_ticks);
  edit_file(fixture, "main.lua", old, replacement);
  vl_game *second = trace_game(fixture, &trace, ticks);
  if (ticks == old_ticks) {
    vl_ghosts_pose(&ghosts, vl_game_world(first), vl_game_world(second), ticks);
  }
  vl_scene scene = vl_scene_empty(vl_default_allocator());
  vl_scene_gather(&scene, vl_game_world(second), 1);
  scene.lists[VL_SCENE_SOLIDS].count = 0;
  vl_ghosts_draw(&ghosts, &trace, vl_game_world(second), ticks, &scene);
  vl_ghosts_free(&ghosts);
  vl_trace_free(&trace);
  vl_game_destroy(first);
  vl_game_destroy(second);
  return scene;
}

static vl_vec3 only_solid(const vl_scene *scene) {
  assert_int_equal(scene->lists[VL_SCENE_SOLIDS].count, 1);
  return vl_from_floats(((vl_solid *)scene->lists[VL_SCENE_SOLIDS].items)->position);
}

static void both_paths_stay_long_after_the_flight(void **state) {
  put_script(*state, "main.lua", flight);
  vl_scene scene = compare(*state, 1800, "{ 0, 1, 0 }", "{ 0, 2, 0 }", 1800);
  double lengths[2] = {0};
  const vl_line *lines = scene.lists[VL_SCENE_LINES].items;
  for (uint32_t i = 0; i < scene.lists[VL_SCENE_LINES].count; i++) {
    bool is_old = lines[i].color.b == VL_GHOST_COLOR.b;
    assert_near(lines[i].from.y, is_old ? 1 : 2, 1e-3);
    lengths[is_old] += lines[i].to.x - lines[i].from.x;
  }
  assert_near(lengths[0], 6, 0.05);
  assert_true(lengths[1] > 2 && lengths[1] < 4);
  assert_vec3_near(only_solid(&scene), vl_v3(6, 1, 0), 1e-4);
  vl_scene_free(&scene);
}

static void a_ghost_is_where_its_body_was_at_that_moment(void **state) {
  put_script(*state, "main.lua", flight);
  vl_scene scene = compare(*state, 100, "6 *", "9 *", 31);
  assert_vec3_near(only_solid(&scene), vl_v3(6 * 31 / 60.0, 1, 0), 1e-3);
  vl_scene_free(&scene);
}

static void takes_that_agree_leave_nothing(void **state) {
  put_script(*state, "main.lua", flight);
  vl_scene scene = compare(*state, 90, "local ball", "volley.box {} local ball", 90);
  assert_int_equal(scene.lists[VL_SCENE_LINES].count + scene.lists[VL_SCENE_SOLIDS].count, 0);
  vl_scene_free(&scene);
}

static void a_recoil_leaves_the_trace_of_its_aim(void **state) {
  put_script(*state, "main.lua",
             "volley.camera { fov = 90 }\n"
             "volley.recoil { strength = { pitch = 20, yaw = 0 }, follow = 0 }:kick()");
  vl_scene scene = compare(*state, 120, "pitch = 20", "pitch = 10", 120);
  float tops[2] = {360, 360};
  const vl_mark *marks = scene.lists[VL_SCENE_MARKS].items;
  for (uint32_t i = 0; i < scene.lists[VL_SCENE_MARKS].count; i++) {
    bool is_old = marks[i].color.b == VL_GHOST_COLOR.b;
    tops[is_old] = fminf(tops[is_old], marks[i].y);
  }
  assert_near(tops[0], 360 - 360 * tan(10 * M_PI / 180), 0.5);
  assert_near(tops[1], 360 - 360 * tan(20 * M_PI / 180), 0.5);
  vl_scene_free(&scene);
}

static void a_preview_leaves_no_paths(void **state) {
  put_script(*state, "main.lua",
             "volley.camera { position = { 0, 0, 50 } }\n"
             "local gun = volley.cannon { preview = true, visible = false, power = 200 }\n"
             "function volley.update() gun:turn(0, 0.5) end");
  vl_scene scene = compare(*state, 60, "200", "300", 60);
  const vl_line *lines = scene.lists[VL_SCENE_LINES].items;
  for (uint32_t i = 0; i < scene.lists[VL_SCENE_LINES].count; i++) {
    assert_int_not_equal(lines[i].color.r, VL_GHOST_COLOR.r);
  }
  assert_true(scene.lists[VL_SCENE_SOLIDS].count > 0);
  vl_scene_free(&scene);
}

static bool decode_pixel(vl_world *world, vl_asset *asset, const vl_file_source *files) {
  (void)world;
  (void)files;
  static const vl_color white = {255, 255, 255, 255};
  asset->image = (vl_image){&white, 1, 1, 77};
  return true;
}

static void a_sprite_has_a_ghost_of_its_own_image(void **state) {
  game_fixture *fixture = *state;
  fixture->def.world.decoders[VL_ASSET_IMAGE] = decode_pixel;
  put_script(fixture, "main.lua", flight);
  edit_file(fixture, "main.lua", "sphere { position", "sprite { image = 'a.png', position");
  vl_scene scene = compare(fixture, 100, "6 *", "9 *", 31);
  const vl_sprite *sprites = scene.lists[VL_SCENE_SPRITES].items;
  assert_int_equal(scene.lists[VL_SCENE_SPRITES].count, 2);
  assert_ptr_equal(sprites[1].image, sprites[0].image);
  assert_near(sprites[1].position.x, 6 * 31 / 60.0, 1e-3);
  vl_scene_free(&scene);
}

static void a_long_take_forgets_its_oldest_paths(void **state) {
  put_script(*state, "main.lua",
             "volley.camera {} local rig = volley.node {}\n"
             "for i = 1, 250 do volley.box { parent = rig, position = { 0, i, -9 } } end\n"
             "function volley.update() rig.position = { volley.time, 0, 0 } end");
  vl_trace trace = {0};
  vl_game_destroy(trace_game(*state, &trace, 1200));
  assert_in_range(trace.count, VL_MOST_STROKES / 2, VL_MOST_STROKES);
  assert_int_equal(trace.strokes[trace.count - 1].step, 1200);
  vl_trace_free(&trace);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      game_test(both_paths_stay_long_after_the_flight),
      game_test(a_ghost_is_where_its_body_was_at_that_moment),
      game_test(takes_that_agree_leave_nothing),
      game_test(a_recoil_leaves_the_trace_of_its_aim),
      game_test(a_preview_leaves_no_paths),
      game_test(a_sprite_has_a_ghost_of_its_own_image),
      game_test(a_long_take_forgets_its_oldest_paths),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
