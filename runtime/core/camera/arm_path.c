/* Where a spring arm lies at any moment. */
#include "camera/arm.h"
#include "volley/camera.h"

vl_arm_stance vl_arm_stance_at(const vl_arm *arm, double fraction) {
  const vl_arm_stance *from = &arm->before;
  const vl_arm_stance *to = &arm->stance;
  if (fraction >= 1) {
    return *to;
  }
  /* As angles, and not as a rotation, so that the horizon stays level in every frame. */
  vl_vec3 turn =
      vl_v3(vl_shortest_turn(from->aim.x, to->aim.x), vl_shortest_turn(from->aim.y, to->aim.y), 0);
  return (vl_arm_stance){
      .push = vl_mix(from->push, to->push, fraction),
      .lag = vl_mix(from->lag, to->lag, fraction),
      .turn_lag = vl_mix(from->turn_lag, to->turn_lag, fraction),
      .aim = vl_add_scaled(from->aim, turn, fraction),
      .shoulder = vl_mix(from->shoulder, to->shoulder, fraction),
      .shoulder_share = vl_lerp(from->shoulder_share, to->shoulder_share, fraction),
      .length = vl_lerp(from->length, to->length, fraction),
  };
}

vl_arm_path vl_arm_path_of(const vl_arm *arm, const vl_arm_stance *stance, vl_pose pose) {
  vl_quat base = arm->def.inherit_rotation ? pose.rotation : arm->def.object.rotation;
  base = vl_quat_mul(vl_quat_from_axis(stance->turn_lag, vl_length(stance->turn_lag)), base);
  vl_arm_path path = {
      .rotation =
          vl_quat_mul(base, vl_quat_from_angles((vl_angles){stance->aim.x, stance->aim.y, 0})),
      .pivot = vl_add(pose.position, stance->push),
  };
  vl_vec3 aside = vl_add(stance->lag, vl_rotate(path.rotation, stance->shoulder));
  path.shoulder = vl_add_scaled(path.pivot, aside, stance->shoulder_share);
  path.socket = vl_add(path.shoulder, vl_rotate(path.rotation, vl_v3(0, 0, stance->length)));
  return path;
}

static double reach_below(const vl_world *world, const vl_arm *arm, vl_id parent, double fraction) {
  double farthest = 0;
  for (vl_id id = vl_first_child(world, parent); vl_id_is_set(id);
       id = vl_next_sibling(world, id)) {
    const vl_camera_def *camera = vl_record_of(world, id, &vl_camera_type);
    /* An orthographic view has no inside to see into, and its corners would fit nowhere. */
    if (camera != NULL && !vl_lens_is_flat(&camera->lens)) {
      vl_viewpoint viewpoint = {.lens = camera->lens, .canvas = vl_canvas_of(world)};
      double off_socket =
          vl_distance(vl_world_pose_at(world, id, fraction).position,
                      vl_spring_arm_socket(world, vl_id_of(arm), fraction).position);
      farthest =
          vl_max(farthest, off_socket + arm->def.radius_scale * vl_viewpoint_reach(&viewpoint));
    }
    if (vl_type_of(world, id) != &vl_spring_arm_type) {
      farthest = vl_max(farthest, reach_below(world, arm, id, fraction));
    }
  }
  return farthest;
}

double vl_arm_radius(const vl_world *world, const vl_arm *arm, double fraction) {
  return vl_max(arm->def.radius, reach_below(world, arm, vl_id_of(arm), fraction));
}

vl_probe vl_arm_clear_pivot(const vl_world *world, const vl_arm *arm, vl_arm_stance *stance,
                            double fraction, double radius) {
  vl_id id = vl_id_of(arm);
  vl_id parent = arm->def.object.parent;
  vl_probe probe = {world,
                    fraction,
                    radius,
                    &arm->def.collide,
                    vl_root_of(world, id),
                    arm->def.ignore_smaller_than};
  vl_vec3 pivot = vl_world_pose_at(world, id, fraction).position;
  vl_vec3 home = vl_id_is_set(parent) ? vl_world_pose_at(world, parent, fraction).position : pivot;
  stance->push = vl_sub(vl_probe_find_room(&probe, pivot, home), pivot);
  return probe;
}

vl_arm_path vl_arm_guarded_path(const vl_world *world, const vl_arm *arm, double fraction) {
  vl_pose pose = vl_world_pose_at(world, vl_id_of(arm), fraction);
  vl_arm_stance stance = vl_arm_stance_at(arm, fraction);
  vl_probe probe =
      vl_arm_clear_pivot(world, arm, &stance, fraction, vl_arm_radius(world, arm, fraction));

  vl_arm_path path = vl_arm_path_of(arm, &stance, pose);
  stance.shoulder_share *= vl_probe_travel(&probe, path.pivot, vl_sub(path.shoulder, path.pivot));
  path = vl_arm_path_of(arm, &stance, pose);
  vl_vec3 way = vl_sub(path.socket, path.shoulder);
  way = vl_scale(way, vl_probe_sight(&probe, path.shoulder, way));
  way = vl_scale(way, vl_probe_rest(&probe, path.pivot, path.shoulder, way));
  path.socket = vl_add(path.shoulder, way);
  path.probe = probe;
  return path;
}
