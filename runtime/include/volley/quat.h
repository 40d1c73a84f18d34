/* Rotations and poses. Angles are in degrees: positive yaw turns right, positive pitch looks up,
 * and positive roll drops the right side. They apply as yaw, then pitch, then roll. */
#ifndef VOLLEY_QUAT_H
#define VOLLEY_QUAT_H

#include "volley/vec3.h"

/* Of unit length. */
typedef struct vl_quat {
  double x;
  double y;
  double z;
  double w;
} vl_quat;

typedef struct vl_angles {
  double yaw;
  double pitch;
  double roll;
} vl_angles;

typedef struct vl_axes {
  vl_vec3 right;
  vl_vec3 up;
  vl_vec3 forward;
} vl_axes;

typedef struct vl_pose {
  vl_vec3 position;
  vl_quat rotation;
} vl_pose;

static inline vl_quat vl_quat_identity(void) {
  vl_quat q = {0, 0, 0, 1};
  return q;
}
static inline vl_quat vl_quat_inverse(vl_quat q) {
  vl_quat inverse = {-q.x, -q.y, -q.z, q.w};
  return inverse;
}

static inline vl_vec3 vl_rotate(vl_quat q, vl_vec3 v) {
  vl_vec3 axis = vl_v3(q.x, q.y, q.z);
  vl_vec3 twice = vl_scale(vl_cross(axis, v), 2);
  return vl_add(vl_add_scaled(v, twice, q.w), vl_cross(axis, twice));
}

/* Turns by `inner` first, then by `outer`. */
vl_quat vl_quat_mul(vl_quat outer, vl_quat inner);
/* Zero normalises to the identity. */
vl_quat vl_quat_normalize(vl_quat q);
/* Anticlockwise, seen from the tip of the axis. A zero axis gives the identity. */
vl_quat vl_quat_from_axis(vl_vec3 axis, double degrees);
vl_quat vl_quat_from_angles(vl_angles angles);
/* Looking straight up or down, roll is 0 and yaw holds the whole turn. */
vl_angles vl_quat_angles(vl_quat q);
vl_quat vl_quat_from_axes(vl_axes axes);
vl_axes vl_quat_axes(vl_quat q);
/* At constant speed, the short way round. */
vl_quat vl_quat_slerp(vl_quat from, vl_quat to, double t);

/* Axes that face `forward` and stand as near `up` as they can. Always whole, also when `forward`
 * is zero or lies along `up`. */
vl_axes vl_axes_facing(vl_vec3 forward, vl_vec3 up);

/* A point given in the pose's own space, in the space around it; and back. */
static inline vl_vec3 vl_pose_apply(vl_pose pose, vl_vec3 local) {
  return vl_add(pose.position, vl_rotate(pose.rotation, local));
}
static inline vl_vec3 vl_pose_unapply(vl_pose pose, vl_vec3 point) {
  return vl_rotate(vl_quat_inverse(pose.rotation), vl_sub(point, pose.position));
}

vl_pose vl_pose_mul(vl_pose parent, vl_pose local);
/* Exact at t = 0 and t = 1. */
vl_pose vl_pose_mix(vl_pose from, vl_pose to, double t);

#endif
