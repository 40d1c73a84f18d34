#include <stdlib.h>

#include "core/backwards.h"
#include "core/check.h"
#include "volley/cannon.h"
#include "volley/salvo.h"

enum {
  count = 40000
};

static vl_world *world_with_camera(vl_workers workers) {
  vl_world_def def = vl_world_default_def();
  def.workers = workers;
  vl_world *world = vl_world_create(&def);
  vl_camera_def camera = vl_camera_default_def();
  vl_camera_create(world, &camera);
  return world;
}

static void step(vl_world *world, int ticks) {
  for (int tick = 0; tick < ticks; tick++) {
    assert_true(vl_step(world, NULL));
  }
}

static void each_shell_is_a_ball_nearby_and_a_speck_far_off(void **state) {
  (void)state;
  vl_world *world = world_with_camera((vl_workers){0});
  vl_cannon_def def = vl_cannon_default_def();
  def.object.position.z = -40;
  def.visible = def.looks.trail.enabled = false;
  def.spread = 180;
  def.pattern.count = count;
  assert_true(vl_cannon_fire(world, vl_cannon_create(world, &def), NULL, NULL));
  step(world, 20);
  vl_scene scene = vl_scene_empty(vl_default_allocator());
  vl_scene_gather(&scene, world, 0.5);
  const vl_array *balls = &scene.lists[VL_SCENE_SOLIDS];
  const vl_array *specks = &scene.lists[VL_SCENE_GLOWS];
  assert_true(balls->count > 1000 && specks->count > 1000);
  assert_int_equal(balls->count + specks->count, count);
  /* 0.2 m covers 3 of 720 pixels here, at a field of view of 60 degrees. */
  double border = 0.2 * 720 / (3 * 2 / sqrt(3));
  for (uint32_t i = 0; i < balls->count; i++) {
    assert_true(vl_length(vl_from_floats(((vl_solid *)balls->items)[i].position)) < border + 0.01);
  }
  for (uint32_t i = 0; i < specks->count; i++) {
    assert_true(vl_length(vl_from_floats(((vl_glow *)specks->items)[i].position)) > border - 0.01);
  }
  vl_scene_free(&scene);
  vl_world_destroy(world);
}

/* Until some have landed. Every missile in the air must have its flame. */
static void fly_missiles(vl_workers workers, vec3s *positions) {
  vl_world *world = world_with_camera(workers);
  vl_salvo_def def = vl_salvo_default_def();
  def.pattern = (vl_pattern){count, 1};
  vl_id salvo = vl_salvo_create(world, &def);
  assert_true(
      vl_salvo_fire(world, salvo, (vl_place){0}, &(vl_place){.point = {0, 0, -60}}, 1, NULL));
  step(world, 27);
  vl_gun *gun = vl_salvo_gun(world, salvo);
  assert_in_range(gun->in_flight, count / 4, count * 3 / 4);
  vl_gun_positions(world, gun, positions);
  vl_scene scene = vl_scene_empty(vl_default_allocator());
  vl_scene_gather(&scene, world, 1);
  assert_int_equal(scene.lists[VL_SCENE_GLOWS].count, gun->in_flight);
  assert_int_equal(scene.lists[VL_SCENE_TRAILS].count, count);
  assert_in_range(scene.lists[VL_SCENE_FLASHES].count, 1000, 8192);
  vl_scene_free(&scene);
  vl_world_destroy(world);
}

static void workers_change_no_missile(void **state) {
  (void)state;
  int calls = 0;
  vec3s *alone = calloc(count, sizeof *alone);
  vec3s *shared = calloc(count, sizeof *shared);
  fly_missiles((vl_workers){0}, alone);
  fly_missiles(backwards_workers(&calls), shared);
  assert_true(calls > 0);
  assert_memory_equal(alone, shared, count * sizeof *alone);
  free(alone);
  free(shared);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_shell_is_a_ball_nearby_and_a_speck_far_off),
      cmocka_unit_test(workers_change_no_missile),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
