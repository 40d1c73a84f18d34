/* How a spring arm moves from one tick to the next. */
#include "camera/arm.h"

/* After a pull, the arm stays in for up to this many seconds while a probe that is this much wider
 * still touches, so that it does not pump at a corner that it grazes. */
static const double grazing_time = 0.3;
static const double grazing_width = 1.25;

/* A critical spring's exact lag behind a leader that goes `moved` at a steady pace during `dt`. */
static void trail_behind(vl_vec3 *lag, vl_vec3 *velocity, vl_vec3 moved, double smooth_time,
                         double dt) {
  if (smooth_time == 0) {
    *lag = vl_v3(0, 0, 0);
    *velocity = vl_scale(moved, dt > VL_INSTANT ? 1 / dt : 0);
  } else if (dt > VL_INSTANT) {
    vl_vec3 pace = vl_scale(moved, 1 / dt);
    *velocity = vl_sub(*velocity, pace);
    vl_smooth_damp(lag, vl_scale(pace, -smooth_time), velocity, smooth_time, dt);
    *velocity = vl_add(*velocity, pace);
  }
}

/* From one rotation to another, as an axis in the world times degrees. */
static vl_vec3 turn_between(vl_quat from, vl_quat to) {
  vl_quat turn = vl_quat_mul(to, vl_quat_inverse(from));
  vl_vec3 axis = vl_scale(vl_v3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
  return vl_scale(vl_normalize(axis), 2 * vl_degrees(vl_atan2(vl_length(axis), fabs(turn.w))));
}

static void follow(vl_world *world, vl_arm *arm, bool snaps) {
  const vl_spring_arm_def *def = &arm->def;
  vl_pose from = vl_world_pose_at(world, vl_id_of(arm), snaps ? 1 : 0);
  vl_pose to = vl_world_pose_at(world, vl_id_of(arm), 1);
  double dt = vl_world_clock(world)->dt;
  vl_vec3 turned = def->inherit_rotation && def->turn_lag > 0
                       ? turn_between(from.rotation, to.rotation)
                       : vl_v3(0, 0, 0);
  trail_behind(&arm->stance.lag, &arm->lag_velocity, vl_sub(to.position, from.position),
               snaps ? 0 : def->lag, dt);
  trail_behind(&arm->stance.turn_lag, &arm->turn_velocity, turned, snaps ? 0 : def->turn_lag, dt);
}

/* In at once, and out on a critical spring. */
static void ease(double *value, double *velocity, double allowed, double smooth_time, double dt) {
  vl_vec3 eased = {*value};
  vl_vec3 pace = {*velocity};
  vl_smooth_damp(&eased, vl_v3(allowed, 0, 0), &pace, smooth_time, dt);
  bool arrives = *value >= allowed || eased.x >= allowed - 1e-9 || smooth_time == 0;
  *value = arrives ? allowed : eased.x;
  *velocity = arrives ? 0 : pace.x;
}

static bool grazes(const vl_world *world, const vl_arm *arm, const vl_arm_path *path) {
  vl_probe wider = path->probe;
  wider.radius *= grazing_width;
  return vl_world_clock(world)->end < arm->last_pull + grazing_time &&
         vl_probe_sight(&wider, path->shoulder, vl_sub(path->socket, path->shoulder)) < 1;
}

static bool extend_shoulder(vl_arm *arm, const vl_probe *probe, vl_pose pose, double smooth_time) {
  vl_arm_stance full = arm->stance;
  full.shoulder_share = 1;
  vl_arm_path path = vl_arm_path_of(arm, &full, pose);
  double allowed = vl_probe_travel(probe, path.pivot, vl_sub(path.shoulder, path.pivot));
  ease(&arm->stance.shoulder_share, &arm->shoulder_velocity, allowed, smooth_time,
       vl_world_clock(probe->world)->dt);
  return allowed < 1;
}

static bool extend_length(vl_arm *arm, const vl_probe *probe, vl_pose pose, double smooth_time) {
  const vl_spring_arm_def *def = &arm->def;
  const vl_clock *clock = vl_world_clock(probe->world);
  double *length = &arm->stance.length;
  vl_arm_path path = vl_arm_path_of(arm, &arm->stance, pose);
  path.probe = *probe;
  vl_vec3 back = vl_rotate(path.rotation, vl_v3(0, 0, 1));
  double reach = def->length + def->margin;
  double share = vl_probe_sight(probe, path.shoulder, vl_scale(back, reach));
  double allowed = share < 1 ? vl_max(share * reach - def->margin, 0) : def->length;

  bool is_pulled = share < 1 && allowed <= *length;
  if (!is_pulled && allowed > *length && smooth_time > 0 && grazes(probe->world, arm, &path)) {
    arm->length_velocity = 0;
  } else {
    ease(length, &arm->length_velocity, allowed, smooth_time, clock->dt);
  }
  double resting = vl_probe_rest(probe, path.pivot, path.shoulder, vl_scale(back, *length));
  if (resting < 1) {
    *length *= resting;
    arm->length_velocity = 0;
  }
  if (is_pulled || resting < 1) {
    arm->last_pull = clock->end;
  }
  return share < 1 || resting < 1;
}

void vl_arm_tick(vl_world *world, vl_arm *arm) {
  vl_id id = vl_id_of(arm);
  bool snaps = !arm->has_ticked || vl_jumped(world, id);
  double smooth_time = snaps ? 0 : arm->def.smooth_time;
  follow(world, arm, snaps);

  double radius = vl_arm_radius(world, arm, 1);
  vl_probe probe = vl_arm_clear_pivot(world, arm, &arm->stance, 1, radius);
  vl_pose pose = vl_world_pose_at(world, id, 1);
  bool blocked = extend_shoulder(arm, &probe, pose, smooth_time);
  blocked = extend_length(arm, &probe, pose, smooth_time) || blocked;
  arm->status = (vl_spring_arm_status){arm->stance.length, radius, blocked};
  arm->has_ticked = true;
  if (snaps) {
    arm->before = arm->stance;
  }
  vl_mount_moved(world, id);
}
