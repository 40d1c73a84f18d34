/* What bodies and cannons allocate, and what they do when they cannot. */
#include <stdlib.h>

#include "core/cannon/range.h"

typedef struct ledger {
  long allocations;
  long failing; /* the number of the one that fails; 0 for none */
  size_t bytes;
} ledger;

static void *allocate(void *user, size_t size) {
  ledger *books = user;
  if (++books->allocations == books->failing) {
    return NULL;
  }
  books->bytes += size;
  return vl_default_allocator().allocate(NULL, size);
}

static void release(void *user, void *block, size_t size) {
  ((ledger *)user)->bytes -= size;
  free(block);
}

static vl_world *world_with(ledger *books) {
  vl_world_def def = vl_world_default_def();
  def.allocator = (vl_allocator){allocate, release, books};
  return vl_world_create(&def);
}

#define BALLS 40

typedef struct battle {
  vl_world *world;
  vl_id cannon;
  vl_id balls[BALLS];
} battle;

/* It asserts nothing, since any step may fail. */
static battle start_battle(vl_world *world, bool with_handles) {
  static const vl_vec3 vertices[] = {{-90, -5, 90}, {90, -5, 90}, {0, -5, -90}};
  static const int32_t triangle[] = {1, 2, 3};
  static const char *const glass = "glass";
  vl_mesh_def floor = vl_mesh_default_def();
  floor.vertices = (vl_list){vertices, 3};
  floor.triangles = (vl_list){triangle, 1};
  vl_mesh_create(world, &floor);
  vl_cannon_def def = vl_cannon_default_def();
  def.pattern.count = 8;
  def.power = 150;
  def.spread = 180;
  def.bounces = def.pierce = def.lifetime = 1;
  def.collide.except = (vl_list){&glass, 1};
  def.preview = def.on_hit = true;
  def.on_launch = def.on_expire = def.on_done = with_handles;
  battle fight = {world, vl_cannon_create(world, &def)};
  for (int i = 0; i < BALLS; i++) {
    vl_sphere_def ball = vl_sphere_default_def();
    ball.radius = 1;
    ball.body.on_enter = i % 4 == 0;
    fight.balls[i] = vl_sphere_create(world, &ball);
  }
  return fight;
}

static void fight_on(const battle *fight, int ticks) {
  vl_predict_options options;
  vl_value_default(&vl_predict_option, &options);
  for (int tick = 0; tick < ticks; tick++) {
    vl_tick_begin(fight->world, NULL);
    for (int i = 0; i < BALLS; i++) {
      double angle = i + tick * (i % 5) * VL_PI / 30;
      vl_set_position(fight->world, fight->balls[i], vl_v3(6 * sin(angle), i % 3, 6 * cos(angle)));
    }
    vl_cannon_fire(fight->world, fight->cannon, NULL, NULL);
    vl_cannon_predict(fight->world, fight->cannon, &options, &(vl_prediction){0});
    vl_tick_simulate(fight->world);
    for (vl_event event; vl_next_event(fight->world, &event);) {
    }
    vl_tick_end(fight->world);
  }
}

static void a_steady_tick_allocates_nothing_and_drawing_changes_nothing(void **state) {
  (void)state;
  ledger books = {0};
  battle fight = start_battle(world_with(&books), false);
  fight_on(&fight, 600);
  long allocations = books.allocations;
  fight_on(&fight, 120);
  assert_int_equal(books.allocations, allocations);

  uint64_t hash = vl_world_hash(fight.world);
  vl_scene scene = vl_scene_empty(vl_default_allocator());
  vl_scene_gather(&scene, fight.world, 1);
  assert_true(scene.lists[VL_SCENE_SOLIDS].count >
              (uint32_t)(BALLS + vl_cannon_gun(fight.world, fight.cannon)->in_flight));
  assert_true(scene.lists[VL_SCENE_FLASHES].count > 0 && scene.lists[VL_SCENE_TRAILS].count > 0);
  vl_scene_free(&scene);
  assert_true(books.allocations == allocations && vl_world_hash(fight.world) == hash);
  vl_world_destroy(fight.world);
}

static void any_allocation_may_fail_and_nothing_leaks(void **state) {
  (void)state;
  for (long failing = 2;; failing += failing < 200 ? 1 : 41) {
    ledger books = {.failing = failing};
    battle fight = start_battle(world_with(&books), true);
    fight_on(&fight, 65);
    vl_world_destroy(fight.world);
    assert_int_equal(books.bytes, 0);
    if (books.allocations < failing) {
      assert_true(failing > 500);
      return;
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_steady_tick_allocates_nothing_and_drawing_changes_nothing),
      cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
