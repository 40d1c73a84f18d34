#include "core/check.h"

static void assert_same_turn(vl_quat a, vl_quat b, double tolerance) {
  assert_vec3_near(vl_quat_axes(a).forward, vl_quat_axes(b).forward, tolerance);
  assert_vec3_near(vl_quat_axes(a).up, vl_quat_axes(b).up, tolerance);
}

static void conversions_go_there_and_back(void **state) {
  (void)state;
  vl_random random = vl_random_seeded(3);
  for (int i = 0; i < 2000; i++) {
    vl_vec3 turn = random_vec3(&random, 180);
    vl_quat q = i % 4 == 0 ? vl_quat_from_angles((vl_angles){turn.x, copysign(90, turn.y), turn.z})
                           : random_quat(&random);
    assert_same_turn(vl_quat_from_axes(vl_quat_axes(q)), q, 1e-14);
    assert_same_turn(vl_quat_from_angles(vl_quat_angles(q)), q, 1e-10);
    vl_quat other = random_quat(&random);
    assert_vec3_near(vl_rotate(vl_quat_mul(q, other), turn), vl_rotate(q, vl_rotate(other, turn)),
                     1e-11);
  }
}

static void slerp_takes_the_short_way_at_constant_speed(void **state) {
  (void)state;
  vl_vec3 axis = {1, 2, 3};
  vl_quat start = vl_quat_from_axis(axis, 10);
  assert_same_turn(vl_quat_slerp(start, vl_quat_from_axis(axis, 290), 0.25),
                   vl_quat_from_axis(axis, -10), 1e-14);
  assert_same_turn(vl_quat_slerp(start, (vl_quat){-start.x, -start.y, -start.z, -start.w}, 0.5),
                   start, 1e-14);
}

static void axes_never_collapse(void **state) {
  (void)state;
  const vl_vec3 directions[] = {{0, 1, 0}, {0, -3, 0}, {1e-12, 1, 0}, {0, 0, 0}, {1, 0, 0}};
  for (int i = 0; i < 25; i++) {
    vl_axes axes = vl_axes_facing(directions[i / 5], directions[i % 5]);
    assert_near(vl_length(axes.right), 1, 1e-14);
    assert_vec3_near(vl_cross(axes.up, axes.right), axes.forward, 1e-14);
    assert_near(vl_angle(axes.forward, directions[i / 5]), 0, 1e-9);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(conversions_go_there_and_back),
      cmocka_unit_test(slerp_takes_the_short_way_at_constant_speed),
      cmocka_unit_test(axes_never_collapse),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
