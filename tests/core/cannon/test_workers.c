#include <stdlib.h>

#include "core/backwards.h"
#include "range.h"

static void mark_share(void *marks, vl_share share) {
  assert_true(share.index < VL_MAX_SHARES && share.end - share.first >= 7);
  for (uint32_t i = share.first; i < share.end; i++) {
    ((uint8_t *)marks)[i]++;
  }
}

static void shares_cover_every_item_once(void **state) {
  (void)state;
  int calls = 0;
  vl_world_def def = vl_world_default_def();
  def.workers = backwards_workers(&calls);
  vl_world *world = vl_world_create(&def);
  for (uint32_t count = 7; count < 1000; count += 3) {
    uint8_t marks[1000] = {0};
    vl_share_out(world, count, 7, mark_share, marks);
    for (uint32_t i = 0; i < 1000; i++) {
      assert_int_equal(marks[i], i < count);
    }
  }
  assert_true(calls > 300);
  vl_world_destroy(world);
}

enum {
  shell_count = 33000
};

static uint64_t fly_barrage(vl_workers workers, vec3s *positions) {
  vl_world_def def = vl_world_default_def();
  def.workers = workers;
  vl_world *world = vl_world_create(&def);
  vl_box_def slab = vl_box_default_def();
  slab.size = vl_v3(6, 1, 6);
  vl_id floor = vl_box_create(world, &slab);
  vl_cannon_def gun = vl_cannon_default_def();
  gun.object.position = vl_v3(0, 1, 0);
  gun.spread = 180;
  gun.power = 60;
  gun.bounces = INFINITY;
  gun.pattern.count = shell_count;
  vl_id cannon = make_cannon(world, &gun);
  fire_cannon(world, cannon);
  for (int tick = 0; tick < 20; tick++) {
    assert_true(vl_set_position(world, floor, vl_v3(0, tick < 10 ? 0 : 0.01 * tick, 0)));
    assert_true(vl_step(world, NULL));
  }
  assert_true(vl_cannon_gun(world, cannon)->hit_count > 10000);
  vl_gun_positions(world, vl_cannon_gun(world, cannon), positions);
  uint64_t hash = vl_world_hash(world);
  vl_world_destroy(world);
  return hash;
}

static void workers_change_no_shell(void **state) {
  (void)state;
  int calls = 0;
  vec3s *alone = calloc(shell_count, sizeof *alone);
  vec3s *shared = calloc(shell_count, sizeof *shared);
  assert_int_equal(fly_barrage((vl_workers){0}, alone),
                   fly_barrage(backwards_workers(&calls), shared));
  assert_memory_equal(alone, shared, shell_count * sizeof *alone);
  assert_int_equal(calls, 21);
  free(alone);
  free(shared);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shares_cover_every_item_once),
      cmocka_unit_test(workers_change_no_shell),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
