#include "core/check.h"
#include "volley/event.h"
#include "volley/type.h"

static double drawn_x(const vl_world *world, vl_id id, double fraction) {
  return vl_world_pose_at(world, id, fraction).position.x;
}

static void a_write_is_motion_but_placing_and_teleporting_are_not(void **state) {
  (void)state;
  vl_world *world = make_world(60);
  vl_id mover = make_node(world, vl_no_id(), vl_v3(0, 0, 0));
  vl_id jumper = make_node(world, vl_no_id(), vl_v3(0, 0, 0));
  vl_id rider = make_node(world, jumper, vl_v3(1, 0, 0));
  vl_tick_begin(world, NULL);
  vl_id placed = make_node(world, vl_no_id(), vl_v3(0, 0, 0));
  assert_true(vl_set_position(world, placed, vl_v3(8, 0, 0)));
  assert_true(vl_set_position(world, mover, vl_v3(3, 0, 0)) &&
              vl_set_position(world, mover, vl_v3(8, 0, 0)));
  assert_true(vl_set_position(world, jumper, vl_v3(3, 0, 0)) &&
              vl_teleport(world, jumper, vl_v3(8, 0, 0)));
  assert_true(vl_tick_simulate(world) && vl_tick_end(world));
  assert_near(drawn_x(world, mover, 0.25), 2, 0);
  assert_near(vl_world_velocity(world, mover).x, 480, 1e-9);
  assert_near(drawn_x(world, placed, 0.25), 8, 0);
  assert_near(drawn_x(world, rider, 0.25), 9, 0);

  /* A write between ticks is the next tick's motion. */
  assert_true(vl_set_position(world, placed, vl_v3(12, 0, 0)) && vl_step(world, NULL));
  assert_near(drawn_x(world, placed, 0.25), 9, 0);
  assert_near(drawn_x(world, mover, 0.25), 8, 0);
  vl_world_destroy(world);
}

static void a_child_swings_with_its_parent_between_ticks(void **state) {
  (void)state;
  vl_world *world = make_world(60);
  vl_id parent = make_node(world, vl_no_id(), vl_v3(0, 0, 0));
  vl_id child = make_node(world, parent, vl_v3(0, 0, -2));
  assert_true(vl_step(world, NULL) && vl_look_at(world, parent, vl_v3(1, 0, 0)) &&
              vl_step(world, NULL));
  assert_vec3_near(vl_world_pose_at(world, child, 0.5).position, vl_v3(sqrt(2), 0, -sqrt(2)),
                   1e-12);
  vl_world_destroy(world);
}

static void a_stale_id_is_no_object(void **state) {
  (void)state;
  vl_world *world = make_world(60);
  vl_id old = make_node(world, vl_no_id(), vl_v3(1, 0, 0));
  vl_destroy(world, old);
  assert_true(vl_step(world, NULL));
  vl_id young = make_node(world, vl_no_id(), vl_v3(2, 0, 0));
  assert_int_equal(young.index, old.index);
  assert_false(vl_alive(world, old) || vl_teleport(world, old, vl_v3(5, 0, 0)));
  vl_destroy(world, old);
  vl_destroy(world, (vl_id){999, 1});
  assert_near(vl_world_pose(world, young).position.x, 2, 0);
  vl_world_destroy(world);
}

static void ownership_has_any_depth_and_parents_a_limit(void **state) {
  (void)state;
  vl_world *world = make_world(60);
  vl_object_def def;
  vl_default_def(&vl_node_type, &def);
  vl_id first = vl_create(world, &vl_node_type, &def);
  def.owner = first;
  for (int i = 0; i < 100000; i++) {
    def.owner = vl_create(world, &vl_node_type, &def);
  }
  def.parent = def.owner;
  for (int i = 0; i < VL_MAX_DEPTH; i++) {
    def.parent = make_node(world, def.parent, vl_v3(1, 0, 0));
  }
  assert_false(vl_id_is_set(vl_create(world, &vl_node_type, &def)));
  assert_contains(vl_error(world), "more than 200 parents");
  vl_destroy(world, first);
  assert_null(vl_first_record(world, &vl_node_type));
  assert_near(vl_remains_of(world, def.parent)->world_pose.position.x, VL_MAX_DEPTH, 0);
  vl_world_destroy(world);
}

static const vl_option serial = {"serial", VL_INTEGER};
static const vl_event_kind ping = {"on_ping", &serial};

static void events_come_by_time_and_then_in_turn(void **state) {
  (void)state;
  vl_world *world = make_world(60);
  vl_id listener = make_node(world, vl_no_id(), vl_v3(0, 0, 0));
  vl_random random = vl_random_seeded(6);
  for (int32_t i = 0; i < 500; i++) {
    assert_true(vl_queue_event(
        world, &(vl_event){&ping, (double)vl_random_up_to(&random, 20), listener, .payload = &i}));
  }
  assert_true(vl_step(world, NULL));
  double last = -1;
  vl_event event;
  for (int i = 0; i < 400; i++) {
    assert_true(vl_next_event(world, &event));
    double rank = 1000 * event.time + *(const int32_t *)event.payload;
    assert_true(rank > last);
    last = rank;
  }
  /* The next tick drops the unread hundred, but not what was queued since. */
  assert_true(vl_queue_event(world, &(vl_event){&ping, 99, listener, .payload = &(int32_t){-7}}) &&
              vl_step(world, NULL));
  assert_true(vl_next_event(world, &event));
  assert_int_equal(*(const int32_t *)event.payload, -7);
  assert_false(vl_next_event(world, &event));
  vl_world_destroy(world);
}

static void a_key_is_pressed_in_exactly_one_tick(void **state) {
  (void)state;
  enum {
    tapped = 4,
    held = 5
  };
  vl_input pending = {0};
  vl_input_set_key(&pending, tapped, true);
  vl_input_set_key(&pending, tapped, false);
  vl_input_set_key(&pending, held, true);
  for (int tick = 0; tick < 3; tick++) {
    vl_input input = vl_input_take(&pending);
    assert_int_equal(vl_keys_have(&input.pressed, tapped), tick == 0);
    assert_int_equal(vl_keys_have(&input.released, tapped), tick == 0);
    assert_int_equal(vl_keys_have(&input.pressed, held), tick == 0);
    assert_true(vl_keys_have(&input.down, held) && !vl_keys_have(&input.down, tapped));
    vl_input_set_key(&pending, held, true);
  }
}

static void a_name_is_for_one_type(void **state) {
  (void)state;
  vl_world *world = make_world(60);
  vl_type twin = vl_node_type;
  assert_true(vl_register_type(world, &vl_node_type) && vl_register_type(world, &vl_node_type));
  assert_false(vl_register_type(world, &twin));
  assert_contains(vl_error(world), "already a type named 'node'");
  vl_world_destroy(world);
}

/* Replays from before a release that adds an option must still match. */
static void a_new_option_at_its_default_changes_no_hash(void **state) {
  (void)state;
  typedef struct stop {
    double wait;
    double added;
  } stop;
  const vl_option members[] = {{"added", VL_NUMBER, offsetof(stop, added), .initial.number = 3},
                               {"wait", VL_NUMBER, offsetof(stop, wait)},
                               {0}};
  stop stops[] = {{1, 3}, {2, 3}};
  uint64_t hashes[3] = {0};
  for (int i = 0; i < 3; i++) {
    vl_option element = {"", VL_GROUP, .members = members + (i == 0), .size = sizeof(stop)};
    stops[1].added += i == 2;
    vl_value_hash(&(vl_option){"stops", VL_LIST, .element = &element}, &(vl_list){stops, 2},
                  &hashes[i]);
  }
  assert_int_equal(hashes[0], hashes[1]);
  assert_int_not_equal(hashes[1], hashes[2]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_new_option_at_its_default_changes_no_hash),
      cmocka_unit_test(a_write_is_motion_but_placing_and_teleporting_are_not),
      cmocka_unit_test(a_child_swings_with_its_parent_between_ticks),
      cmocka_unit_test(a_stale_id_is_no_object),
      cmocka_unit_test(ownership_has_any_depth_and_parents_a_limit),
      cmocka_unit_test(events_come_by_time_and_then_in_turn),
      cmocka_unit_test(a_key_is_pressed_in_exactly_one_tick),
      cmocka_unit_test(a_name_is_for_one_type),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
