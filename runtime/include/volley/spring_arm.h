/* A spring arm: an object in space whose children sit at a socket behind its pivot, which is its
 * position. A sphere is swept out to the socket, so that the arm pulls in at once for whatever is
 * in the way, and then eases out. Lengths are in metres, angles in degrees, and times in seconds.
 *
 * For a camera below an arm, vl_camera_viewpoint sweeps the sphere again at the very moment that it
 * is asked about. Wherever the sphere fits, no corner of that near plane is in or beyond a wall. */
#ifndef VOLLEY_SPRING_ARM_H
#define VOLLEY_SPRING_ARM_H

#include "volley/query.h"
#include "volley/type.h"

typedef struct vl_spring_arm_def {
  vl_object_def object;
  double length;
  double yaw;
  double pitch;
  vl_vec3 shoulder; /* along the axes that yaw and pitch give */
  double radius;
  double margin;
  double radius_scale;
  double smooth_time;
  double lag;
  double turn_lag;
  bool inherit_rotation;
  vl_filter collide;
  double ignore_smaller_than;
  bool debug;
} vl_spring_arm_def;

/* As of the end of the last tick. */
typedef struct vl_spring_arm_status {
  double current_length;
  double current_radius;
  bool blocked;
} vl_spring_arm_status;

extern const vl_type vl_spring_arm_type;

vl_spring_arm_def vl_spring_arm_default_def(void);
vl_id vl_spring_arm_create(vl_world *world, const vl_spring_arm_def *def);

/* All zeros for anything but a live arm. */
vl_spring_arm_status vl_spring_arm_status_of(const vl_world *world, vl_id id);
/* Where its children hang, in the world, at a fraction from 0 to 1 of the last tick. For anything
 * but a live arm, the object's own pose. */
vl_pose vl_spring_arm_socket(const vl_world *world, vl_id id, double fraction);

#endif
