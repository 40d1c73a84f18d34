#include "core/collision/bodies.h"
#include "volley/event.h"

static const vl_vec3 origin = {0, 0, 0};

typedef struct heard {
  int enters;
  int exits;
  double enter_fraction;
  double exit_fraction;
  vl_id other;
} heard;

static vl_id listening(vl_world *world, vl_id body) {
  set_flag(world, body, "solid", false);
  set_flag(world, body, "on_enter", true);
  set_flag(world, body, "on_exit", true);
  return body;
}

static heard finish_tick(vl_world *world) {
  heard result = {0};
  assert_true(vl_tick_simulate(world));
  for (vl_event event; vl_next_event(world, &event);) {
    bool enters = event.kind == &vl_enter_event;
    *(enters ? &result.enters : &result.exits) += 1;
    *(enters ? &result.enter_fraction : &result.exit_fraction) =
        vl_tick_fraction(vl_world_clock(world), event.time);
    result.other = *(const vl_id *)event.payload;
  }
  assert_true(vl_tick_end(world));
  return result;
}

static heard move_to(vl_world *world, vl_id body, vl_vec3 position) {
  vl_tick_begin(world, NULL);
  assert_true(vl_set_position(world, body, position));
  return finish_tick(world);
}

static void assert_heard(heard result, int enters, int exits) {
  assert_int_equal(result.enters, enters);
  assert_int_equal(result.exits, exits);
}

/* Each is 1 m wide along x. */
static vl_id make_shape(vl_world *world, int kind, vl_vec3 position) {
  const vl_vec3 corners[] = {{-0.5, -1, -1}, {-0.5, -1, 1}, {-0.5, 1, 0},
                             {0.5, -1, -1},  {0.5, -1, 1},  {0.5, 1, 0}};
  vl_id body = kind == 0   ? make_sphere(world, origin, 0.5)
               : kind == 1 ? make_capsule(world, origin, 0.5, 2)
               : kind == 2 ? make_box(world, origin, vl_v3(1, 1, 1))
                           : make_mesh(world, corners, 2);
  assert_true(vl_teleport(world, body, position));
  return body;
}

static void no_shape_skips_a_trigger_of_any_shape(void **state) {
  vl_world *world = *state;
  for (int pair = 0; pair < 4 * 4 * 2; pair++) {
    bool trigger_moves = pair >= 16;
    vl_id mover = make_shape(world, pair % 4, vl_v3(-50, 0, 0));
    vl_id still = make_shape(world, pair / 4 % 4, origin);
    listening(world, trigger_moves ? mover : still);
    heard result = move_to(world, mover, vl_v3(50, 0, 0));
    assert_heard(result, 1, 1);
    assert_near(result.enter_fraction, 0.49, 1e-5);
    assert_near(result.exit_fraction, 0.51, 1e-5);
    assert_true(vl_id_equal(result.other, trigger_moves ? still : mover));
    assert_heard(move_to(world, mover, vl_v3(-50, 9, 0)), 0, 0);
    vl_destroy(world, mover);
    vl_destroy(world, still);
  }
}

static void a_slow_body_enters_once_and_leaves_once(void **state) {
  vl_world *world = *state;
  listening(world, make_box(world, origin, vl_v3(1, 1, 1)));
  vl_id body = make_sphere(world, vl_v3(-1.001, 0, 0), 0.5);
  heard total = {0};
  for (int i = 0; i < 1000; i++) {
    double depth = 4e-6 * (i < 500 ? i : 1000 - i);
    heard result = move_to(world, body, vl_v3(-1.001 + depth, 0, 0));
    total.enters += result.enters;
    total.exits += result.exits;
  }
  assert_heard(total, 1, 1);
}

static void touching_teleporting_past_and_filtered_bodies_are_silent(void **state) {
  vl_world *world = *state;
  const char *ghosts = "ghosts";
  make_plane(world, -0.5);
  make_box(world, vl_v3(0, 0, 1), vl_v3(1, 1, 1));
  vl_id zone = listening(world, make_box(world, origin, vl_v3(1, 1, 1)));
  set_option(world, zone, "detects", &(vl_filter){true, .except = {&ghosts, 1}});
  set_option(world, make_sphere(world, origin, 0.2), "parent", &zone);
  set_option(world, make_sphere(world, origin, 0.2), "layer", &ghosts);
  vl_id body = make_sphere(world, vl_v3(-9, 0, 0), 0.2);
  vl_tick_begin(world, NULL);
  assert_true(vl_teleport(world, body, vl_v3(9, 0, 0)));
  assert_heard(finish_tick(world), 0, 0);
  assert_heard(move_to(world, zone, vl_v3(0, -0.01, 0)), 1, 0);
}

static void being_made_inside_enters_and_being_destroyed_leaves(void **state) {
  vl_world *world = *state;
  vl_id zone = listening(world, make_sphere(world, origin, 5));
  vl_tick_begin(world, NULL);
  vl_id first = make_box(world, origin, vl_v3(1, 1, 1));
  make_capsule(world, vl_v3(3, 0, 0), 0.5, 2);
  assert_heard(finish_tick(world), 2, 0);
  vl_tick_begin(world, NULL);
  vl_destroy(world, first);
  heard result = finish_tick(world);
  assert_heard(result, 0, 1);
  assert_true(vl_id_equal(result.other, first));
  vl_tick_begin(world, NULL);
  assert_true(vl_assets_refresh(world));
  assert_heard(finish_tick(world), 0, 0);
  vl_tick_begin(world, NULL);
  set_number(world, zone, "radius", 1);
  assert_heard(finish_tick(world), 0, 1);
}

static void a_swinging_sword_hears_what_it_passes(void **state) {
  vl_world *world = *state;
  vl_id hand = make_node(world, vl_no_id(), origin);
  vl_id sword = listening(world, make_capsule(world, vl_v3(0, 2, 0), 0.05, 3));
  set_option(world, sword, "parent", &hand);
  make_box(world, vl_v3(-2.4, 2.4, 0), vl_v3(0.2, 0.2, 0.2));
  vl_tick_begin(world, NULL);
  assert_true(vl_set_pose(world, hand, (vl_pose){origin, vl_quat_from_axis(vl_v3(0, 0, 1), 120)}));
  heard result = finish_tick(world);
  assert_heard(result, 1, 1);
  assert_near(result.enter_fraction, 45.0 / 120, 0.05);
}

static void counts_match_distances_in_a_crowd(void **state) {
  enum {
    BODIES = 120
  };
  vl_world *world = *state;
  vl_random random = vl_random_seeded(1);
  vl_id bodies[BODIES];
  for (int i = 0; i < BODIES; i++) {
    bodies[i] = make_sphere(world, random_vec3(&random, 6), 1);
    if (i < BODIES / 3) {
      listening(world, bodies[i]);
    }
  }
  int inside = 0;
  for (int tick = 0; tick < 100; tick++) {
    vl_tick_begin(world, NULL);
    for (int i = tick % 3; i < BODIES; i += 3) {
      assert_true(vl_set_position(world, bodies[i], random_vec3(&random, 6)));
    }
    heard result = finish_tick(world);
    inside += result.enters - result.exits;
    int expected = 0;
    for (int i = 0; i < BODIES / 3; i++) {
      for (int j = BODIES / 3; j < BODIES; j++) {
        expected += vl_distance(vl_world_pose(world, bodies[i]).position,
                                vl_world_pose(world, bodies[j]).position) < 2 - 1.1e-4;
      }
    }
    assert_int_equal(inside, expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      world_test(no_shape_skips_a_trigger_of_any_shape),
      world_test(a_slow_body_enters_once_and_leaves_once),
      world_test(touching_teleporting_past_and_filtered_bodies_are_silent),
      world_test(being_made_inside_enters_and_being_destroyed_leaves),
      world_test(a_swinging_sword_hears_what_it_passes),
      world_test(counts_match_distances_in_a_crowd),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
