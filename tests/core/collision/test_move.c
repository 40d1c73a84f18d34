/* Sliding bodies, and the reflection that they share with shells. */
#include "core/collision/bodies.h"
#include "volley/reflection.h"

static const vl_vec3 up = {0, 1, 0};

static vl_move_result move(vl_world *world, vl_id body, vl_vec3 displacement) {
  vl_move_result result;
  assert_true(vl_body_move(world, body, displacement, NULL, &result));
  return result;
}

static vl_vec3 position_of(const vl_world *world, vl_id body) {
  return vl_world_pose(world, body).position;
}

static void slide_and_reflect_are_never_both_applied(void **state) {
  (void)state;
  vl_vec3 velocity = vl_v3(1, -1, 0);
  assert_vec3_near(vl_slide(velocity, up), vl_v3(1, 0, 0), 0);
  assert_vec3_near(vl_reflect(velocity, up, 1), vl_v3(1, 1, 0), 0);
  assert_vec3_near(vl_reflect(velocity, up, 0.5), vl_v3(1, 0.5, 0), 0);
  assert_vec3_near(vl_bounce(velocity, up, (vl_material){0.5, 0.2}), vl_v3(0.7, 0.5, 0), 1e-15);
  assert_vec3_near(vl_bounce(velocity, up, (vl_material){0.5, 9}), vl_v3(0, 0.5, 0), 0);
}

static void a_wedge_holds_still_and_its_crease_is_free(void **state) {
  vl_world *world = *state;
  double spread = 10 * vl_tan(vl_radians(15));
  const vl_vec3 walls[] = {{0, -50, 0}, {0, 50, 0}, {10, 0, spread},
                           {0, -50, 0}, {0, 50, 0}, {10, 0, -spread}};
  make_mesh(world, walls, 2);
  for (int kind = 0; kind < 2; kind++) {
    vl_vec3 start = vl_v3(5, 0, 0.4);
    vl_id body = kind == 0 ? make_sphere(world, start, 0.5) : make_capsule(world, start, 0.5, 2);
    for (int i = 0; i < 60; i++) {
      move(world, body, vl_v3(-0.1, 0, 0.01));
    }
    vl_vec3 rest = position_of(world, body);
    assert_vec3_near(rest, vl_v3(0.5 / vl_sin(vl_radians(15)), 0, 0), 1e-6);
    for (int i = 0; i < 60; i++) {
      move(world, body, vl_v3(-0.1, 0, 0.01));
      assert_vec3_near(position_of(world, body), rest, 0);
    }
    assert_int_equal(move(world, body, vl_v3(-0.1, 0.3, 0)).hit_count, 2);
    assert_vec3_near(position_of(world, body), vl_add(rest, vl_v3(0, 0.3, 0)), 1e-9);
    vl_destroy(world, body);
  }
}

static void walk_across(vl_world *world, vl_id body, double height) {
  for (int i = 1; i <= 200; i++) {
    vl_move_result result = move(world, body, vl_v3(0.03, -0.02, 0.02));
    assert_int_not_equal(result.hit_count, 0);
    vl_vec3 expected = vl_v3(-3 + 0.03 * i, height, -3 + 0.02 * i);
    assert_vec3_near(position_of(world, body), expected, 1e-6);
    assert_vec3_near(result.hits[0].normal, up, 1e-6);
    assert_vec3_near(result.hits[0].point, vl_v3(expected.x - 0.03, 0, expected.z - 0.02), 1e-6);
  }
  vl_destroy(world, body);
}

static void inner_edges_and_seams_give_no_kick(void **state) {
  vl_world *world = *state;
  vl_vec3 corners[6 * 8 * 8];
  write_terrain(corners, 8, 4, 0);
  vl_id mesh = make_mesh(world, corners, 2 * 8 * 8);
  walk_across(world, make_sphere(world, vl_v3(-3, 0.5, -3), 0.5), 0.5);
  walk_across(world, make_capsule(world, vl_v3(-3, 0.9, -3), 0.4, 1.8), 0.9);
  vl_destroy(world, mesh);
  for (int x = -4; x <= 4; x++) {
    for (int z = -4; z <= 4; z++) {
      make_box(world, vl_v3(x, -0.5, z), vl_v3(1, 1, 1));
    }
  }
  walk_across(world, make_sphere(world, vl_v3(-3, 0.5, -3), 0.5), 0.5);
  walk_across(world, make_capsule(world, vl_v3(-3, 0.9, -3), 0.4, 1.8), 0.9);
}

static void a_capsule_meets_a_bar_with_its_side(void **state) {
  vl_world *world = *state;
  vl_id bar = make_box(world, vl_v3(3, 0.3, 0), vl_v3(0.1, 0.1, 9));
  vl_id body = make_capsule(world, vl_v3(0, 0, 0), 0.4, 1.8);
  vl_move_result result = move(world, body, vl_v3(1000, 0, 1));
  assert_vec3_near(position_of(world, body), vl_v3(2.55, 0, 1), 1e-9);
  assert_int_equal(result.hit_count, 1);
  assert_true(vl_id_equal(result.hits[0].body, bar));
  assert_vec3_near(result.hits[0].point, vl_v3(2.95, 0.25, 0.00255), 1e-6);
}

static void a_sunken_body_is_pushed_out_first(void **state) {
  vl_world *world = *state;
  make_plane(world, 0);
  make_box(world, vl_v3(1, 0, 0), vl_v3(1.6, 20, 20));
  vl_id body = make_capsule(world, vl_v3(0, 0.2, 0), 0.4, 1.8);
  vl_id hat = make_box(world, vl_v3(0, 0.9, 0), vl_v3(1, 1, 1));
  set_option(world, hat, "parent", &body);
  assert_int_equal(move(world, body, vl_v3(0, 0, 1)).hit_count, 2);
  assert_vec3_near(position_of(world, body), vl_v3(-0.2, 0.9, 1), 1e-9);
  vl_move_result result;
  assert_false(vl_body_move(world, hat, up, NULL, &result));
  assert_contains(vl_error(world), "sphere or capsule");
}

/* Balls along its axis, a little thinner than it is, overlap nothing but itself. */
static void assert_clear(vl_world *world, vl_id body) {
  vl_pose pose = vl_world_pose(world, body);
  for (int i = -2; i <= 2; i++) {
    vl_vec3 centre = vl_pose_apply(pose, vl_v3(0, 0.25 * i, 0));
    assert_int_equal(vl_overlap(world, centre, 0.399, NULL).count, 1);
  }
}

static void a_capsule_never_enters_clutter_or_leaves_a_cave(void **state) {
  vl_world *world = *state;
  vl_random random = vl_random_seeded(1);
  vl_vec3 corners[6 * 12 * 12];
  write_cave(corners, 12, 8);
  make_mesh(world, corners, 2 * 12 * 12);
  for (int i = 0; i < 25; i++) {
    vl_id clutter = make_random_body(world, &random, 7);
    if (vl_overlap(world, vl_v3(0, 0, 0), 1, NULL).count > 0) {
      vl_destroy(world, clutter);
    }
  }
  vl_id body = make_capsule(world, vl_v3(0, 0, 0), 0.4, 1.8);
  assert_true(vl_set_pose(world, body, (vl_pose){{0, 0, 0}, random_quat(&random)}));
  uint32_t hits = 0;
  for (int i = 0; i < 3000; i++) {
    vl_vec3 before = position_of(world, body);
    vl_vec3 displacement = random_vec3(&random, i % 10 ? 1 : 30);
    hits += move(world, body, displacement).hit_count;
    assert_true(vl_distance(position_of(world, body), before) <= vl_length(displacement) + 1e-4);
    assert_true(vl_length(position_of(world, body)) < 9.6);
    assert_clear(world, body);
  }
  assert_true(hits > 1000);
}

static void an_ellipsoid_lands_on_its_own_height(void **state) {
  make_box(*state, vl_v3(0, -1, 0), vl_v3(20, 2, 20));
  vl_id body = make_sphere(*state, vl_v3(0, 3, 0), 1);
  set_vector(*state, body, "scale", vl_v3(2, 0.5, 1));
  move(*state, body, vl_v3(4, -5, 0));
  assert_vec3_near(position_of(*state, body), vl_v3(4, 0.5, 0), 1e-5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(slide_and_reflect_are_never_both_applied),
      world_test(a_wedge_holds_still_and_its_crease_is_free),
      world_test(inner_edges_and_seams_give_no_kick),
      world_test(a_capsule_meets_a_bar_with_its_side),
      world_test(a_sunken_body_is_pushed_out_first),
      world_test(a_capsule_never_enters_clutter_or_leaves_a_cave),
      world_test(an_ellipsoid_lands_on_its_own_height),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
