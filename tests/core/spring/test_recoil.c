#include "core/check.h"
#include "volley/recoil.h"

static const vl_kick ten_up = {0, 10};

static double pitch_after(const vl_recoil_def *def, double tick_rate, double seconds) {
  vl_world *world = make_world(tick_rate);
  vl_id recoil = vl_recoil_create(world, def);
  assert_true(vl_recoil_kick(world, recoil, &ten_up, 1, NULL));
  while (vl_world_clock(world)->time < seconds - 1e-9) {
    vl_step(world, NULL);
  }
  double pitch = vl_recoil_output_of(world, recoil).angles.pitch;
  vl_world_destroy(world);
  return pitch;
}

static double pitch_by_small_steps(const vl_recoil_def *def, double seconds) {
  const int steps = 200000;
  double dt = seconds / steps;
  double omega = 2 * VL_PI * def->tuning.frequency;
  double offset = ten_up.pitch;
  double velocity = 0;
  double output = 0;
  for (int i = 0; i < steps; i++) {
    if ((i + 0.5) * dt > def->recovery_delay) {
      velocity -= dt * omega * (omega * offset + 2 * def->tuning.damping * velocity);
      offset += dt * velocity;
    }
    output += dt * log(2) / def->follow * (offset - output);
  }
  return output;
}

static void it_agrees_with_small_steps_at_any_tick_rate(void **state) {
  (void)state;
  vl_random random = vl_random_seeded(1);
  for (int round = 0; round < 40; round++) {
    vl_recoil_def def = vl_recoil_default_def();
    def.tuning.frequency = vl_random_range(&random, (vl_range){0.2, 5});
    def.tuning.damping = round % 4 == 0 ? 1 : 2.5 * vl_random_unit(&random);
    def.follow = vl_random_range(&random, (vl_range){0.005, 0.1});
    def.recovery_delay = round % 3 == 0 ? 0 : 0.15 * vl_random_unit(&random);
    if (def.tuning.damping >= 1) {
      /* The chase resonates with one of the spring's own decays. */
      double root = sqrt(def.tuning.damping * def.tuning.damping - 1);
      def.follow = log(2) / (2 * VL_PI * def.tuning.frequency * (def.tuning.damping + root));
    }
    double expected = pitch_by_small_steps(&def, 0.2);
    assert_near(pitch_after(&def, 5, 0.2), expected, 1e-3);
    assert_near(pitch_after(&def, 240, 0.2), expected, 1e-3);
  }
}

static void its_children_turn_smoothly_between_ticks(void **state) {
  (void)state;
  vl_world *world = make_world(60);
  vl_recoil_def def = vl_recoil_default_def();
  def.follow = 0;
  def.recovery_delay = 1;
  vl_id recoil = vl_recoil_create(world, &def);
  vl_id child = make_node(world, recoil, vl_v3(0, 0, -1));
  vl_tick_begin(world, NULL);
  vl_recoil_kick(world, recoil, &(vl_kick){90, 0}, 1, NULL);
  assert_true(vl_tick_simulate(world) && vl_tick_end(world));
  assert_vec3_near(vl_world_pose_at(world, child, 0).position, vl_v3(0, 0, -1), 1e-12);
  assert_vec3_near(vl_world_pose_at(world, child, 1.0 / 3).position, vl_v3(0.5, 0, -sqrt(0.75)),
                   1e-12);
  assert_vec3_near(vl_world_pose(world, child).position, vl_v3(1, 0, 0), 1e-12);
  vl_world_destroy(world);
}

static void a_new_profile_in_mid_burst_makes_no_jump(void **state) {
  (void)state;
  const vl_kick pattern[4] = {{0, 1}, {0, 2}, {0, 3}, {0, 4}};
  vl_world *world = make_world(60);
  vl_recoil_def def = vl_recoil_default_def();
  def.pattern = (vl_list){pattern, 4};
  def.bloom = (vl_bloom){true, 1, 9, 1};
  vl_id recoil = vl_recoil_create(world, &def);
  for (int i = 0; i < 3; i++) {
    assert_true(vl_recoil_kick(world, recoil, NULL, 1, NULL) && vl_step(world, NULL));
  }
  vl_recoil_output before = vl_recoil_output_of(world, recoil);
  def.pattern.count = 2;
  def.tuning.frequency = 8;
  def.bloom.max = 1;
  def.max = 2;
  assert_true(vl_set_def(world, recoil, &def));
  assert_near(vl_recoil_output_of(world, recoil).angles.pitch, before.angles.pitch, 0);

  vl_kick taken;
  assert_true(vl_recoil_kick(world, recoil, NULL, 1, &taken));
  assert_near(taken.pitch, 2, 0);
  assert_near(vl_recoil_output_of(world, recoil).spread, 3, 0);
  assert_near(vl_recoil_output_of(world, recoil).angles.pitch, before.angles.pitch, 0);
  vl_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_agrees_with_small_steps_at_any_tick_rate),
      cmocka_unit_test(its_children_turn_smoothly_between_ticks),
      cmocka_unit_test(a_new_profile_in_mid_burst_makes_no_jump),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
