/* The whole C API refuses stale handles and bad definitions, and changes nothing when it does. */
#include "core/check.h"
#include "volley/volley.h"

static const vl_vec3 somewhere = {1, 2, 3};

static void refuse_as_object(vl_world *world, vl_id id) {
  vl_pose pose = {somewhere, vl_quat_identity()};
  vl_any_def def;
  vl_default_def(&vl_node_type, &def);
  assert_false(vl_set_def(world, id, &def));
  assert_false(vl_set_field(world, id, vl_field_named(vl_space_options, "position"), &somewhere));
  assert_false(vl_set_position(world, id, somewhere));
  assert_false(vl_set_pose(world, id, pose));
  assert_false(vl_set_world_position(world, id, somewhere));
  assert_false(vl_look_at(world, id, somewhere));
  assert_false(vl_set_motion(world, id, pose, pose));
  assert_false(vl_teleport(world, id, somewhere));
  assert_null(vl_def_of(world, id, NULL));
  assert_vec3_near(vl_world_pose_at(world, id, 0.5).position, vl_v3(0, 0, 0), 0);
  assert_vec3_near(vl_world_velocity(world, id), vl_v3(0, 0, 0), 0);
  assert_false(vl_id_is_set(vl_first_child(world, id)));
  assert_false(vl_id_is_set(vl_next_sibling(world, id)));
  assert_false(vl_jumped(world, id));
  vl_mount_moved(world, id);
  vl_destroy(world, id);
}

static void refuse_as_body_or_gun(vl_world *world, vl_id id) {
  vl_place place = {.point = somewhere};
  assert_null(vl_body_def_of(world, id));
  assert_vec3_near(vl_body_size(world, id), vl_v3(0, 0, 0), 0);
  assert_false(vl_body_move(world, id, somewhere, NULL, &(vl_move_result){0}));
  assert_false(vl_raycast_body(world, id, somewhere, vl_v3(0, 0, 0), 1, &(vl_hit){0}));
  assert_false(vl_minds_shots(world, id));
  assert_null(vl_salvo_gun(world, id));
  assert_false(vl_salvo_fire(world, id, place, &place, 1, NULL));
  assert_null(vl_cannon_gun(world, id));
  assert_false(vl_cannon_turn(world, id, 1, 1));
  assert_false(vl_cannon_fire(world, id, NULL, NULL));
  assert_false(vl_cannon_predict(world, id, NULL, &(vl_prediction){0}));
  assert_false(vl_cannon_solve(world, id, place, NULL, &(vl_solution){0}));
  assert_false(vl_cannon_aim(world, id, place, NULL, &(vl_solution){0}));
}

static void refuse_as_feel(vl_world *world, vl_id id) {
  vl_quantity one = {{1, 0, 0}};
  assert_false(vl_spring_set_target(world, id, one));
  assert_false(vl_spring_impulse(world, id, one));
  assert_false(vl_spring_reset(world, id));
  assert_false(vl_recoil_kick(world, id, NULL, 1, NULL));
  assert_false(vl_recoil_compensate(world, id, (vl_kick){1, 1}));
  assert_false(vl_recoil_rebase(world, id, &(vl_kick){0}));
  assert_false(vl_recoil_reset(world, id));
  assert_false(vl_camera_activate(world, id));
  assert_false(vl_camera_shake(world, id, &(vl_shake){0}));
  assert_false(vl_camera_stop_shaking(world, id));
  assert_false(vl_label_screen(world, id, 1, &(vl_pixel){0}));
  assert_false(vl_sound_play(world, id, NULL));
  assert_false(vl_sound_stop(world, id));
  assert_false(vl_task_wait(world, id, 1));
  /* These cannot fail, and must only not crash. */
  (void)vl_spring_value(world, id);
  (void)vl_spring_velocity(world, id);
  (void)vl_spring_predict(world, id, 1);
  (void)vl_recoil_output_of(world, id);
  (void)vl_camera_viewpoint(world, id, 1);
  (void)vl_spring_arm_status_of(world, id);
  (void)vl_spring_arm_socket(world, id, 1);
}

static void refuse_as_rails(vl_world *world, vl_id id) {
  const char *lever = NULL;
  vl_branch branch = 0;
  vl_puzzle puzzle = {0};
  assert_false(vl_cart_reverse(world, id));
  assert_false(vl_cart_place(world, id, "a", 0));
  assert_false(vl_cart_pull(world, id, &lever));
  assert_null(vl_cart_next_lever(world, id));
  assert_false(vl_rails_solve(world, id, &puzzle, &(vl_report){0}));
  assert_false(vl_rails_analyze(world, id, &puzzle, &(vl_report){0}));
  assert_false(vl_rails_get(world, id, "a", &branch));
  assert_false(vl_rails_set(world, id, "a", 0));
  assert_false(vl_rails_reset(world, id));
  assert_false(vl_rails_point(world, id, "a", &(vl_pose){0}));
  assert_false(vl_rails_link(world, id, 0, &(vl_link_info){0}));
  assert_false(vl_rails_is_bend(world, id, "a"));
  assert_null(vl_rails_waypoint_name(world, id, 0));
  assert_null(vl_rails_lever_name(world, id, 0));
  (void)vl_cart_status_of(world, id);
  (void)vl_curve_at(world, id, 1);
  (void)vl_curve_closest(world, id, somewhere);
}

static void stale_and_mistyped_handles_fail(void **state) {
  (void)state;
  vl_world *world = make_world(60);
  vl_id stale = make_node(world, vl_no_id(), somewhere);
  vl_destroy(world, stale);
  assert_true(vl_step(world, NULL) && vl_step(world, NULL));
  vl_id heir = make_node(world, vl_no_id(), somewhere);
  uint64_t hash = vl_world_hash(world);
  const vl_id ids[] = {stale, vl_no_id(), {UINT32_MAX, 7}, heir};
  for (size_t i = 0; i < sizeof ids / sizeof ids[0]; i++) {
    if (!vl_alive(world, ids[i])) {
      refuse_as_object(world, ids[i]);
    }
    refuse_as_body_or_gun(world, ids[i]);
    refuse_as_feel(world, ids[i]);
    refuse_as_rails(world, ids[i]);
  }
  assert_true(vl_alive(world, heir));
  assert_int_equal(vl_world_hash(world), hash);
  vl_world_destroy(world);
}

/* False for a row that has no wrong value. */
static bool spoil(const vl_option *row, void *value) {
  switch (row->kind) {
  case VL_NUMBER:
  case VL_RANGE:
  case VL_VECTOR:
  case VL_QUANTITY:
  case VL_ROTATION:
    *(double *)value = (row->flags & VL_OPTIONAL) != 0 ? 1e300 : NAN;
    return (row->flags & (VL_OPTIONAL | VL_ENDLESS)) != (VL_OPTIONAL | VL_ENDLESS);
  case VL_INTEGER:
  case VL_CHOICE:
    *(int32_t *)value = INT32_MIN;
    return row->kind == VL_CHOICE || row->limits != NULL;
  default:
    return false;
  }
}

static void each_bad_option_is_named(void **state) {
  (void)state;
  const vl_type *const types[] = {&vl_box_type,   &vl_sphere_type, &vl_capsule_type,
                                  &vl_plane_type, &vl_camera_type, &vl_cannon_type,
                                  &vl_label_type, &vl_node_type,   &vl_recoil_type,
                                  &vl_salvo_type, &vl_spring_type, &vl_spring_arm_type};
  vl_world *world = make_world(60);
  int refused = 0;
  for (size_t i = 0; i < sizeof types / sizeof types[0]; i++) {
    for (vl_fields fields = vl_fields_of(types[i]->options); vl_fields_next(&fields);) {
      const vl_option *row = fields.field.option;
      vl_any_def def;
      vl_default_def(types[i], &def);
      if ((row->flags & VL_READ_ONLY) == 0 && spoil(row, def.bytes + fields.field.offset)) {
        assert_false(vl_id_is_set(vl_create(world, types[i], &def)));
        assert_contains(vl_error(world), row->name);
        refused++;
      }
    }
    assert_null(vl_first_record(world, types[i]));
  }
  assert_true(refused > 100);
  vl_world_destroy(world);
}

static void a_zeroed_world_definition_is_refused(void **state) {
  (void)state;
  assert_null(vl_world_create(&(vl_world_def){0}));
  assert_null(vl_world_create(&(vl_world_def){.tick_rate = 60}));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(stale_and_mistyped_handles_fail),
      cmocka_unit_test(each_bad_option_is_named),
      cmocka_unit_test(a_zeroed_world_definition_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
