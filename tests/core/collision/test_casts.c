/* Casts with known answers. */
#include "core/collision/bodies.h"

#define CELLS 8
#define TRIANGLES (2 * CELLS * CELLS)

static const vl_vec3 origin = {0, 0, 0};
static const vl_vec3 up = {0, 1, 0};
static const vl_vec3 down = {0, -1, 0};
static const vl_vec3 east = {1, 0, 0};

static vl_id make_floor(vl_world *world) {
  vl_vec3 corners[3 * TRIANGLES];
  write_terrain(corners, CELLS, 4, 0);
  return make_mesh(world, corners, TRIANGLES);
}

static void a_cast_that_begins_in_a_wall_says_the_way_out(void **state) {
  make_box(*state, vl_v3(0, 0, 0.7), vl_v3(10, 10, 1));
  for (int way = -1; way <= 1; way += 2) {
    vl_cast_hit hit = cast_hit(*state, origin, 0.3, vl_v3(0, 0, way));
    assert_true(hit.inside);
    assert_near(hit.depth, 0.1, 1e-12);
    assert_near(hit.distance, 0, 0);
    assert_vec3_near(hit.hit.normal, vl_v3(0, 0, -1), 0);
    assert_vec3_near(hit.hit.point, vl_v3(0, 0, 0.2), 1e-12);
  }
  assert_near(cast_hit(*state, vl_v3(0, 0, 1), 0, east).depth, 0.2, 1e-12);
}

static void moving_along_or_away_from_a_floor_is_a_miss(void **state) {
  vl_world *world = *state;
  for (int kind = 0; kind < 3; kind++) {
    vl_id floor = kind == 0   ? make_plane(world, 0)
                  : kind == 1 ? make_box(world, down, vl_v3(8, 2, 8))
                              : make_floor(world);
    const double gaps[] = {1e-4, 0, -1e-6};
    for (int i = 0; i < 3; i++) {
      vl_vec3 from = vl_v3(-3.3, 0.5 + gaps[i], 0.1);
      assert_true(cast_misses(world, from, 0.5, east));
      assert_true(cast_misses(world, from, 0.5, up));
      vl_cast_hit hit = cast_hit(world, from, 0.5, down);
      assert_false(hit.inside);
      assert_near(hit.distance, vl_max(gaps[i], 0), 1e-12);
    }
    assert_true(cast_misses(world, vl_v3(-3.3, 0, 0.1), 0, east));
    assert_true(cast_misses(world, vl_v3(-3.3, 0, 0.1), 0, up));
    vl_destroy(world, floor);
  }
}

static void no_ray_slips_through_an_edge_or_a_vertex(void **state) {
  enum {
    RINGS = 14,
    CORNERS = 6 * RINGS * RINGS
  };
  vl_vec3 corners[CORNERS];
  write_cave(corners, RINGS, 10);
  make_mesh(*state, corners, CORNERS / 3);
  vl_random random = vl_random_seeded(1);
  for (int i = 0; i < CORNERS; i++) {
    vl_vec3 next = corners[i - i % 3 + (i + 1) % 3];
    const double shares[] = {0, 0.5, vl_random_unit(&random)};
    for (int j = 0; j < 3; j++) {
      vl_vec3 from = random_vec3(&random, 3);
      vl_vec3 toward = vl_sub(vl_mix(corners[i], next, shares[j]), from);
      assert_true(cast_hit(*state, from, 0, toward).distance <= vl_length(toward) + 1e-6);
    }
  }
}

static void rays_on_tile_borders_hit(void **state) {
  make_floor(*state);
  for (int i = 0; i < 17 * 17; i++) {
    int row = i / 17;
    vl_vec3 from = vl_v3(i % 17 * 0.5 - 4, 3, row * 0.5 - 4);
    for (int negative = 0; negative < 2; negative++) {
      double zero = negative ? -0.0 : 0.0;
      vl_cast_hit hit = cast_hit(*state, from, 0, vl_v3(zero, -1, zero));
      assert_near(hit.distance, 3, 1e-12);
      assert_vec3_near(hit.hit.normal, up, 1e-12);
    }
  }
}

static void a_sphere_that_lands_on_an_inner_edge_is_pushed_straight_up(void **state) {
  make_floor(*state);
  vl_random random = vl_random_seeded(2);
  for (int i = 0; i < 2000; i++) {
    double off = i % 3 == 0 ? 0 : vl_pow(10, -9 * vl_random_unit(&random));
    vl_vec3 landing = vl_v3(1 + off, 0.5, i % 2 ? 0 : vl_random_unit(&random));
    vl_vec3 way = vl_random_cone(&random, down, 80);
    vl_cast_hit hit = cast_hit(*state, vl_add_scaled(landing, way, -2), 0.5, way);
    assert_vec3_near(hit.hit.normal, up, 1e-6);
    assert_near(hit.distance, 2, 1e-8);
  }
}

static void a_mirrored_triangle_faces_the_ray(void **state) {
  vl_id mesh = make_mesh(*state, (vl_vec3[]){{1, 0, -1}, {1, 0, 1}, {0, 1, 0}}, 1);
  set_vector(*state, mesh, "scale", vl_v3(-2, 1, 1));
  vl_cast_hit hit = cast_hit(*state, vl_v3(-1, 5, 0), 0, down);
  assert_near(hit.distance, 4.5, 1e-12);
  assert_vec3_near(hit.hit.normal, vl_normalize(vl_v3(-1, 2, 0)), 1e-12);
}

static void triangles_without_area_change_nothing(void **state) {
  const vl_vec3 corners[] = {{-5, 0, -5}, {5, 0, -5}, {0, 0, 5}, {0, 0, 0}, {0, 0, 0},
                             {0, 0, 0},   {-1, 0, 0}, {0, 0, 0}, {1, 0, 0}};
  make_mesh(*state, corners, 3);
  make_mesh(*state, corners + 3, 2);
  vl_cast_hit hit = cast_hit(*state, vl_v3(0, 2, 0), 0.5, down);
  assert_near(hit.distance, 1.5, 1e-12);
  assert_vec3_near(hit.hit.normal, up, 0);
}

static void tiny_and_distant_things_are_hit(void **state) {
  const vl_vec3 corners[] = {{0, 0, 0}, {1e-4, 0, 0}, {0, 0, 1e-4}};
  const double places[] = {0, 1e4, 1e7};
  for (int i = 0; i < 3; i++) {
    vl_vec3 place = vl_v3(places[i], 7, -places[i]);
    assert_true(vl_set_position(*state, make_mesh(*state, corners, 1), place));
    vl_vec3 from = vl_add(place, vl_v3(3e-5, 1000, 3e-5));
    assert_near(cast_hit(*state, from, 0, down).distance, 1000, 1e-8);
    assert_true(cast_misses(*state, vl_add(from, vl_v3(3e-4, 0, 0)), 0, down));
  }
}

static void a_ray_from_a_hit_does_not_hit_there_again(void **state) {
  vl_random random = vl_random_seeded(3);
  for (int i = 0; i < 300; i++) {
    vl_id body = make_random_body(*state, &random, 0.1);
    vl_vec3 way = vl_random_cone(&random, up, 180);
    vl_cast_hit hit;
    if (vl_cast_sphere(*state, &(vl_cast){vl_scale(way, -20), way, 40}, &hit)) {
      vl_cast again = {hit.hit.point, vl_random_cone(&random, hit.hit.normal, 85), 1e-5};
      assert_false(vl_cast_sphere(*state, &again, &hit));
    }
    vl_destroy(*state, body);
  }
}

static void filters_choose_by_layer_and_by_family(void **state) {
  vl_world *world = *state;
  const char *glass = "glass";
  vl_id rig = make_node(world, vl_no_id(), origin);
  vl_id bodies[4];
  for (int i = 0; i < 4; i++) {
    bodies[i] = make_sphere(world, vl_v3(2 + 2 * i, 0, 0), 0.5);
  }
  set_flag(world, bodies[0], "solid", false);
  set_option(world, bodies[1], "parent", &rig);
  set_option(world, bodies[2], "layer", &glass);
  const vl_filter filters[] = {
      {0}, {.ignore = {&rig, 1}}, {.layers = {&glass, 1}}, {.except = {&glass, 1}, {&rig, 1}}};
  const int first[] = {1, 2, 2, 3};
  const uint32_t counts[] = {4, 3, 1, 2};
  for (int i = 0; i < 4; i++) {
    vl_cast_hit hit;
    assert_true(vl_cast_sphere(world, &(vl_cast){origin, east, 20, 0, &filters[i]}, &hit));
    assert_true(vl_id_equal(hit.hit.body, bodies[first[i]]));
    assert_int_equal(vl_all_bodies(world, &filters[i]).count, counts[i]);
    assert_int_equal(vl_overlap(world, origin, 20, &filters[i]).count, counts[i]);
  }
  vl_list near = vl_overlap(world, origin, 3.5, NULL);
  assert_int_equal(near.count, 2);
  assert_memory_equal(near.items, bodies, 2 * sizeof(vl_id));
  assert_int_equal(vl_overlap(world, origin, 3.499, NULL).count, 1);
}

static void a_sweep_meets_a_body_that_crosses_it_within_the_tick(void **state) {
  vl_world *world = *state;
  vl_id target = make_sphere(world, vl_v3(5, 0, -10), 1);
  vl_tick_begin(world, NULL);
  assert_true(vl_set_position(world, target, vl_v3(5, 0, 10)));
  vl_sweep sweep = {origin, vl_v3(10, 0, 0), 0, 0, 1};
  vl_hit hit;
  double share = 0;
  assert_true(vl_sweep_sphere(world, &sweep, &hit, &share));
  assert_near(share, 0.5 - 1 / sqrt(500), 1e-7);
  sweep.start = 0.7;
  assert_false(vl_sweep_sphere(world, &sweep, &hit, &share));
  vl_cast_hit halfway;
  assert_true(vl_cast_sphere(world, &(vl_cast){origin, east, 10, .rewind = 0.5}, &halfway));
  assert_near(halfway.distance, 4, 1e-9);
  assert_true(cast_misses(world, origin, 0, east));
  assert_true(vl_raycast_body(world, target, origin, vl_v3(5, 0, 0), 0.5, &hit));
  assert_vec3_near(hit.point, vl_v3(4, 0, 0), 1e-9);
  assert_false(vl_raycast_body(world, target, origin, vl_v3(5, 0, 0), 1, &hit));
}

static void a_turning_blade_sweeps_what_stands_still(void **state) {
  vl_world *world = *state;
  vl_id hub = make_node(world, vl_no_id(), origin);
  vl_id blade = make_box(world, vl_v3(3, 0, 0), vl_v3(4, 1, 0));
  set_option(world, blade, "parent", &hub);
  for (int i = 0; i < 3; i++) {
    make_sphere(world, vl_v3(50, 0, i), 1);
  }
  vl_tick_begin(world, NULL);
  assert_true(vl_set_pose(world, hub, (vl_pose){origin, vl_quat_from_axis(up, 150)}));
  vl_vec3 place = vl_rotate(vl_quat_from_axis(up, 100), vl_v3(4, 0, 0));
  vl_hit hit;
  double share = 0;
  assert_true(vl_sweep_sphere(world, &(vl_sweep){place, place, 0.2, 0, 1}, &hit, &share));
  assert_near(share * 150, 100 - vl_degrees(vl_asin(0.05)), 1e-3);
  assert_vec3_near(hit.position, place, 1e-4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      world_test(a_cast_that_begins_in_a_wall_says_the_way_out),
      world_test(moving_along_or_away_from_a_floor_is_a_miss),
      world_test(no_ray_slips_through_an_edge_or_a_vertex),
      world_test(rays_on_tile_borders_hit),
      world_test(a_sphere_that_lands_on_an_inner_edge_is_pushed_straight_up),
      world_test(a_mirrored_triangle_faces_the_ray),
      world_test(triangles_without_area_change_nothing),
      world_test(tiny_and_distant_things_are_hit),
      world_test(a_ray_from_a_hit_does_not_hit_there_again),
      world_test(filters_choose_by_layer_and_by_family),
      world_test(a_sweep_meets_a_body_that_crosses_it_within_the_tick),
      world_test(a_turning_blade_sweeps_what_stands_still),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
