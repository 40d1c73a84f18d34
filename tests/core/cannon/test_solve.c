/* The aim solver, against closed forms and against integration. */
#include "core/cannon/range.h"

#define G 9.81

static vl_solution solve(vl_world *world, vl_id cannon, vl_vec3 target, vl_arc_choice arc,
                         bool clear) {
  vl_solution solution;
  vl_solve_options options = {arc, {VL_NONE}, clear};
  assert_true(vl_cannon_solve(world, cannon, (vl_place){.point = target}, &options, &solution));
  assert_true(isfinite(solution.yaw + solution.pitch + solution.time));
  return solution;
}

static void assert_level_shot(vl_world *world, vl_id cannon, double speed, double distance) {
  double low = asin(G * distance / (speed * speed)) / 2;
  for (vl_arc_choice arc = VL_ARC_LOW; arc <= VL_ARC_HIGH; arc++) {
    double pitch = arc == VL_ARC_LOW ? low : VL_PI / 2 - low;
    vl_solution solution = solve(world, cannon, vl_v3(distance, 0, 0), arc, false);
    assert_int_equal(solution.status, VL_AIM_FOUND);
    assert_near(solution.yaw, 90, 1e-9);
    assert_near(solution.pitch, vl_degrees(pitch), 1e-4);
    assert_near(solution.time, 2 * speed * sin(pitch) / G, 1e-5);
  }
}

static void level_targets_have_two_arcs_up_to_the_very_range(void **state) {
  vl_cannon_def def = vl_cannon_default_def();
  vl_id cannon = make_cannon(*state, &def);
  assert_level_shot(*state, cannon, 50, 100);
  assert_level_shot(*state, cannon, 50, 0.01);
  set_number(*state, cannon, "power", 100);
  assert_level_shot(*state, cannon, 10, 10.19);
  assert_level_shot(*state, cannon, 10, 100 / G - 1e-6);
  assert_int_equal(solve(*state, cannon, vl_v3(20, 0, 0), VL_ARC_ANY, false).status, VL_AIM_RANGE);
  for (vl_arc_choice arc = VL_ARC_LOW; arc <= VL_ARC_HIGH; arc++) {
    vl_solution solution = solve(*state, cannon, vl_v3(0, 3, 0), arc, false);
    assert_near(solution.pitch, 90, 0);
    assert_near(solution.time, (10 + (arc == VL_ARC_LOW ? -1 : 1) * sqrt(100 - 6 * G)) / G, 1e-9);
  }
}

static void it_says_why_there_is_no_answer(void **state) {
  vl_world *world = *state;
  const vl_vec3 target = {0, 0, -100};
  vl_cannon_def def = vl_cannon_default_def();
  def.object.position.y = 1;
  vl_id cannon = make_cannon(world, &def);
  make_plane(world, 0);
  assert_int_equal(solve(world, cannon, def.object.position, VL_ARC_ANY, true).status,
                   VL_AIM_RANGE);
  assert_int_equal(solve(world, cannon, target, VL_ARC_LOW, true).status, VL_AIM_FOUND);
  make_sphere(world, target, 3);
  assert_int_equal(solve(world, cannon, target, VL_ARC_LOW, true).status, VL_AIM_FOUND);
  make_box(world, vl_v3(0, 0, -50), vl_v3(9, 40, 1));
  assert_int_equal(solve(world, cannon, target, VL_ARC_LOW, true).status, VL_AIM_BLOCKED);
  assert_int_equal(solve(world, cannon, target, VL_ARC_LOW, false).status, VL_AIM_FOUND);
  assert_true(solve(world, cannon, target, VL_ARC_ANY, true).pitch > 70);
  set_number(world, cannon, "lifetime", 9);
  assert_int_equal(solve(world, cannon, target, VL_ARC_HIGH, true).status, VL_AIM_RANGE);
  set_option(world, cannon, "yaw_limits", &(vl_range){10, 350});
  assert_int_equal(solve(world, cannon, target, VL_ARC_LOW, false).status, VL_AIM_LIMITS);
  assert_near(solve(world, cannon, vl_v3(-9, 0, 0), VL_ARC_LOW, false).yaw, 270, 1e-9);
  set_number(world, cannon, "power", 0);
  assert_int_equal(solve(world, cannon, target, VL_ARC_ANY, false).status, VL_AIM_RANGE);
}

static void cover_blocks_however_close_the_target_keeps_to_it(void **state) {
  vl_cannon_def def = vl_cannon_default_def();
  def.object.position.y = 1;
  def.radius = 0.5;
  vl_id cannon = make_cannon(*state, &def);
  make_box(*state, vl_v3(0, 2, -20), vl_v3(9, 4, 0.02));
  assert_int_equal(solve(*state, cannon, vl_v3(0, 1, -20.1), VL_ARC_LOW, true).status,
                   VL_AIM_BLOCKED);
  assert_int_equal(solve(*state, cannon, vl_v3(0, 1, -19.99), VL_ARC_LOW, true).status,
                   VL_AIM_FOUND);
  make_box(*state, vl_v3(55, -1, 0), vl_v3(10, 2, 9));
  assert_int_equal(solve(*state, cannon, vl_v3(61, 0, 0), VL_ARC_LOW, true).status, VL_AIM_BLOCKED);
  assert_int_equal(solve(*state, cannon, vl_v3(59, 0, 0), VL_ARC_LOW, true).status, VL_AIM_FOUND);
}

static vl_air random_air(vl_random *random, int trial) {
  vl_vec3 gravity = vl_add(random_vec3(random, 3), vl_v3(0, -G, 0));
  double drag = trial % 3 ? vl_random_unit(random) : 0;
  return (vl_air){gravity, drag, random_vec3(random, 8)};
}

/* Each target is put where a real shot meets it, so there is always an answer. */
static void a_solved_aim_arrives(void **state) {
  vl_random random = vl_random_seeded(1);
  int lobs = 0;
  for (int trial = 0; trial < 2000; trial++) {
    vl_cannon_def def = vl_cannon_default_def();
    def.object.rotation = random_quat(&random);
    def.air = random_air(&random, trial);
    def.barrel = trial % 2 * vl_random_unit(&random);
    def.lifetime = 60;
    vl_id cannon = make_cannon(*state, &def);
    vl_solve_options options = {trial / 2 % 2, random_vec3(&random, 10)};
    double time = 0.1 + 6 * vl_random_unit(&random);
    vl_vec3 velocity = vl_scale(vl_random_cone(&random, vl_v3(0, 1, 0), 180), 50);
    vl_vec3 position = vl_scale(velocity, def.barrel / 50);
    integrate(&def.air, time, 400, &position, &velocity);
    vl_place target = {.point = vl_add_scaled(position, options.velocity, -time)};
    vl_solution solution;
    assert_true(vl_cannon_solve(*state, cannon, target, &options, &solution));
    if (options.arc == VL_ARC_LOW || solution.status == VL_AIM_FOUND) {
      assert_int_equal(solution.status, VL_AIM_FOUND);
      assert_true(options.arc == VL_ARC_LOW ? solution.time < time + 1e-5 : ++lobs);
      vl_quat aim = vl_quat_from_angles((vl_angles){solution.yaw, solution.pitch, 0});
      vl_vec3 direction = vl_quat_axes(vl_quat_mul(def.object.rotation, aim)).forward;
      position = vl_scale(direction, def.barrel);
      velocity = vl_scale(direction, 50);
      integrate(&def.air, solution.time, 2000, &position, &velocity);
      assert_vec3_near(position, vl_add_scaled(target.point, options.velocity, solution.time),
                       1e-6);
    }
    vl_destroy(*state, cannon);
  }
  assert_true(lobs > 800);
}

static void a_throw_arrives_on_time_or_over_its_apex(void **state) {
  vl_random random = vl_random_seeded(2);
  for (int trial = 0; trial < 200; trial++) {
    vl_throw_options options = {0.1 + 5 * vl_random_unit(&random), VL_NONE,
                                random_air(&random, trial)};
    options.air.gravity = vl_v3(0, -G, 0);
    vl_vec3 to = random_vec3(&random, 30);
    vl_vec3 position = vl_v3(0, 0, 0);
    vl_vec3 velocity;
    assert_true(vl_launch_velocity(*state, position, to, &options, &velocity));
    integrate(&options.air, options.time, 500, &position, &velocity);
    assert_vec3_near(position, to, 1e-6);

    options.time = VL_NONE;
    options.apex = vl_max(to.y, 0) + 0.1 + 9 * vl_random_unit(&random);
    position = vl_v3(0, 0, 0);
    assert_true(vl_launch_velocity(*state, position, to, &options, &velocity));
    double top = 0;
    while (velocity.y > 0 || position.y > to.y) {
      integrate(&options.air, 1e-3, 1, &position, &velocity);
      top = vl_max(top, position.y);
    }
    assert_near(top, options.apex, 1e-5);
    assert_vec3_near(position, to, 1.1e-3 * vl_length(velocity));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      world_test(level_targets_have_two_arcs_up_to_the_very_range),
      world_test(it_says_why_there_is_no_answer),
      world_test(cover_blocks_however_close_the_target_keeps_to_it),
      world_test(a_solved_aim_arrives),
      world_test(a_throw_arrives_on_time_or_over_its_apex),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
