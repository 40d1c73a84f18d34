/* What must hold of any flight, in random scenes. */
#include "core/cannon/range.h"

#define RINGS 10
#define CAVE_RADIUS 14

static vl_world *make_cave(double tick_rate, uint64_t seed, int clutter) {
  vl_world *world = make_world(tick_rate);
  vl_random random = vl_random_seeded(seed);
  vl_vec3 corners[6 * RINGS * RINGS];
  write_cave(corners, RINGS, CAVE_RADIUS);
  vl_id cave = make_mesh(world, corners, 2 * RINGS * RINGS);
  assert_true(vl_set_pose(world, cave, (vl_pose){{0, 0, 0}, random_quat(&random)}));
  for (int i = 0; i < clutter; i++) {
    make_random_body(world, &random, 11);
  }
  return world;
}

static vl_cannon_def random_cannon(uint64_t seed) {
  vl_random random = vl_random_seeded(~seed);
  vl_cannon_def def = listening_cannon();
  def.object.position = random_vec3(&random, 4);
  def.object.rotation = random_quat(&random);
  def.power = 20 + 500 * vl_random_unit(&random);
  def.radius = seed % 2 ? 0 : 0.5 * vl_random_unit(&random);
  def.air.drag = seed % 3 ? 0 : vl_random_unit(&random);
  def.air.wind = random_vec3(&random, 5);
  def.bounces = seed % 5 ? INFINITY : 4;
  def.material.restitution = vl_random_unit(&random);
  def.material.friction = 0.6 * vl_random_unit(&random);
  def.lifetime = 9;
  return def;
}

static void the_preview_is_the_flight_at_any_tick_rate(void **state) {
  (void)state;
  const double rates[] = {20, 60, 240};
  int hits = 0;
  for (uint64_t trial = 0; trial < 3 * 120ULL; trial++) {
    uint64_t seed = trial / 3;
    vl_world *world = make_cave(rates[trial % 3], seed, 20);
    vl_cannon_def def = random_cannon(seed);
    def.pierce = seed % 7 == 0;
    vl_id cannon = make_cannon(world, &def);
    vl_prediction expected = predict_throw(world, cannon, vl_v3(VL_NONE, 0, 0));
    fire_cannon(world, cannon);
    shot_log log = {0};
    for (uint32_t i = 1; i + 1 < expected.points.count; i++) {
      log_seconds(world, 0.1, &log);
      assert_vec3_near(only_shell(world, cannon)->object.position,
                       ((const vl_vec3 *)expected.points.items)[i], 1e-9);
    }
    log_seconds(world, 9.5 - vl_world_clock(world)->time, &log);
    assert_int_equal(log.hit_count, expected.hits.count);
    for (int i = 0; i < log.hit_count && i < LOGGED_HITS; i++, hits++) {
      const vl_shot_hit *hit = (const vl_shot_hit *)expected.hits.items + i;
      assert_memory_equal(&log.hits[i].hit, &hit->hit, sizeof hit->hit);
      assert_near(log.hits[i].time, hit->time, 1e-12);
    }
    vl_world_destroy(world);
  }
  assert_true(hits > 2000);
}

static double energy_of(const vl_shot_hit *hit) {
  return vl_dot(hit->velocity, hit->velocity) / 2 + 9.81 * hit->hit.position.y;
}

static void a_bounce_never_gains_energy(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 200; seed++) {
    vl_world *world = make_cave(60, seed, 20);
    vl_cannon_def def = random_cannon(seed);
    def.air.drag = 0;
    def.material = seed % 4 ? def.material : (vl_material){1, 0};
    vl_list hits = predict_throw(world, make_cannon(world, &def), vl_v3(VL_NONE, 0, 0)).hits;
    const vl_shot_hit *hit = hits.items;
    for (uint32_t i = 1; i < hits.count; i++) {
      /* A slide's speed is that of the middle of its step. */
      double slack = seed % 4 ? 9.81 * vl_length(hit[i].velocity) / 128 : 1e-6;
      assert_true(energy_of(&hit[i]) <= energy_of(&hit[i - 1]) + slack);
    }
    vl_world_destroy(world);
  }
}

/* The cave can be seen whole from its middle, so a shell inside it sees the middle too. */
static void assert_all_in_cave(vl_world *world, vl_gun *gun) {
  vl_id handles[64];
  assert_true(vl_gun_handles(world, gun, handles));
  for (int i = 0; i < gun->in_flight; i++) {
    vl_vec3 position = vl_world_pose(world, handles[i]).position;
    assert_true(cast_hit(world, vl_v3(0, 0, 0), 0, position).distance > vl_length(position) - 1e-4);
  }
}

static void no_shell_leaves_a_closed_mesh_even_as_it_tumbles(void **state) {
  (void)state;
  for (uint64_t seed = 96; seed < 120; seed++) {
    vl_world *world = make_cave(60, seed, 0);
    vl_id cave = *(const vl_id *)vl_all_bodies(world, NULL).items;
    vl_cannon_def def = random_cannon(seed);
    def.pattern.count = 24;
    def.spread = 180;
    def.bounces = INFINITY;
    def.power *= seed % 4 == 1 ? 30 : 1;
    vl_id cannon = make_cannon(world, &def);
    fire_cannon(world, cannon);
    vl_quat spin = vl_quat_from_axis(vl_v3(1, 2, 3), seed % 3 ? 0 : 0.7);
    for (int tick = 0; tick < 500; tick++) {
      vl_tick_begin(world, NULL);
      vl_pose pose = vl_world_pose(world, cave);
      pose.rotation = vl_quat_normalize(vl_quat_mul(spin, pose.rotation));
      assert_true(seed % 3 || vl_set_pose(world, cave, pose));
      log_tick(world, &(shot_log){0});
      assert_all_in_cave(world, vl_cannon_gun(world, cannon));
    }
    assert_int_equal(vl_cannon_gun(world, cannon)->in_flight, 24);
    vl_world_destroy(world);
  }
}

#define SHELLS 600
#define TARGETS 60
#define CHORDS 8

/* The oracle: it integrates, and tests each shell in each tick along short chords. */
typedef struct plain_shell {
  vl_vec3 position;
  vl_vec3 velocity;
  vl_id body; /* once it has hit */
  double time;
} plain_shell;

static void fly_plainly(vl_world *world, const vl_cannon_def *def, plain_shell *shell) {
  const vl_clock *clock = vl_world_clock(world);
  for (int chord = 0; chord < CHORDS && !vl_id_is_set(shell->body); chord++) {
    vl_sweep sweep = {shell->position, .radius = def->radius, (double)chord / CHORDS,
                      (chord + 1.0) / CHORDS};
    integrate(&def->air, clock->dt / CHORDS, 1, &shell->position, &shell->velocity);
    sweep.to = shell->position;
    vl_hit hit;
    double share = 0;
    if (vl_sweep_sphere(world, &sweep, &hit, &share)) {
      shell->body = hit.body;
      shell->time = clock->time + (chord + share) / CHORDS * clock->dt;
    }
  }
}

static vl_id make_target(vl_world *world, vl_random *random) {
  vl_vec3 position = vl_add(random_vec3(random, 20), vl_v3(0, 10, 0));
  position.y = position.y > 10 ? position.y : 0.5 * position.y + 7;
  return vl_random_unit(random) < 0.5 ? make_sphere(world, position, 1)
                                      : make_box(world, position, vl_v3(3, 1, 2));
}

/* A third move in every tick, a third now and then, and now and then one is replaced. */
static void stir(vl_world *world, vl_random *random, vl_id *targets, const plain_shell *shells) {
  for (int i = 0; i < TARGETS; i++) {
    if (i % 3 == 0 || (i % 3 == 1 && vl_random_unit(random) < 0.02)) {
      vl_pose pose = vl_world_pose(world, targets[i]);
      pose.position = vl_add(pose.position, random_vec3(random, i % 3 ? 3 : 0.2));
      pose.rotation = vl_quat_mul(vl_quat_from_axis(vl_v3(1, 1, 0), i % 2 * 4), pose.rotation);
      assert_true(vl_set_pose(world, targets[i], pose));
    }
  }
  if (vl_random_unit(random) < 0.2) {
    vl_id *target = &targets[vl_random_up_to(random, TARGETS - 1)];
    vl_destroy(world, *target);
    *target = make_target(world, random);
    /* A shell may leave a body that appears round it, which the oracle does not know. */
    for (int i = 0; i < SHELLS; i++) {
      if (vl_distance(shells[i].position, vl_world_pose(world, *target).position) < 2.4) {
        assert_true(vl_teleport(world, *target, vl_v3(0, 99, 0)));
      }
    }
  }
}

static void compare_with_oracle(uint64_t seed) {
  vl_world *world = make_world(60);
  vl_random random = vl_random_seeded(seed);
  static vl_vec3 corners[6 * 30 * 30];
  write_terrain(corners, 30, 150, 1);
  assert_true(vl_set_position(world, make_mesh(world, corners, 2 * 30 * 30), vl_v3(0, -9, 0)));
  vl_id targets[TARGETS];
  for (int i = 0; i < TARGETS; i++) {
    targets[i] = make_target(world, &random);
  }
  vl_cannon_def def = listening_cannon();
  def.object.position.y = -5;
  def.radius = seed % 2 ? 0 : 0.25;
  def.air = (vl_air){{0, -9.81, 0}, seed % 3 ? 0 : 0.3, {3, 0, -2}};
  def.pattern.count = SHELLS;
  def.pitch = 90;
  def.spread = 50;
  def.power = 270;
  vl_id cannon = make_cannon(world, &def);
  fire_cannon(world, cannon);
  vl_id handles[SHELLS];
  plain_shell shells[SHELLS];
  assert_true(vl_gun_handles(world, vl_cannon_gun(world, cannon), handles));
  for (int i = 0; i < SHELLS; i++) {
    shells[i] = (plain_shell){def.object.position,
                              ((const vl_shot *)vl_def_of(world, handles[i], NULL))->velocity};
  }
  shot_log log = {0};
  for (int tick = 0; tick < 7 * 60; tick++) {
    vl_tick_begin(world, NULL);
    stir(world, &random, targets, shells);
    for (int i = 0; i < SHELLS; i++) {
      fly_plainly(world, &def, &shells[i]);
    }
    log_tick(world, &log);
  }
  assert_int_equal(log.hit_count, SHELLS);
  for (int i = 0; i < SHELLS; i++) {
    const plain_shell *expected = &shells[log.hits[i].index - 1];
    assert_true(vl_id_equal(log.hits[i].hit.body, expected->body));
    assert_near(log.hits[i].time, expected->time, 1e-4);
  }
  vl_world_destroy(world);
}

static void sleeping_shells_match_a_mover_that_tests_every_tick(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 4; seed++) {
    compare_with_oracle(seed);
  }
}

static uint64_t hash_of_a_barrage(vl_simd simd, vec3s *positions) {
  vl_world_def world_def = vl_world_default_def();
  world_def.simd = simd;
  vl_world *world = vl_world_create(&world_def);
  make_plane(world, -5);
  vl_id ball = make_sphere(world, vl_v3(0, -3, 0), 2);
  vl_cannon_def def = random_cannon(6);
  def.pattern = (vl_pattern){SHELLS, 7, 0.01};
  def.spread = 180;
  vl_id cannon = make_cannon(world, &def);
  fire_cannon(world, cannon);
  for (int tick = 0; tick < 300; tick++) {
    assert_true(vl_set_position(world, ball, vl_v3(0.05 * tick, -3, 0)) && vl_step(world, NULL));
  }
  vl_gun_positions(world, vl_cannon_gun(world, cannon), positions);
  uint64_t hash = vl_world_hash(world);
  vl_world_destroy(world);
  return hash;
}

static void every_vector_path_gives_the_same_bits(void **state) {
  (void)state;
  vec3s expected[SHELLS];
  vec3s actual[SHELLS];
  uint64_t hash = hash_of_a_barrage(VL_SIMD_BASELINE, expected);
  for (vl_simd simd = VL_SIMD_AVX2; simd <= vl_simd_widest(); simd++) {
    assert_int_equal(hash_of_a_barrage(simd, actual), hash);
    assert_memory_equal(actual, expected, sizeof expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_preview_is_the_flight_at_any_tick_rate),
      cmocka_unit_test(a_bounce_never_gains_energy),
      cmocka_unit_test(no_shell_leaves_a_closed_mesh_even_as_it_tumbles),
      cmocka_unit_test(sleeping_shells_match_a_mover_that_tests_every_tick),
      cmocka_unit_test(every_vector_path_gives_the_same_bits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
