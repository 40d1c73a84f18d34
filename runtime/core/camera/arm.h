/* The inside of a spring arm. A tick decides how it stands, and frames interpolate that. */
#ifndef VOLLEY_CORE_CAMERA_ARM_H
#define VOLLEY_CORE_CAMERA_ARM_H

#include "camera/probe.h"
#include "volley/spring.h"
#include "volley/spring_arm.h"

/* Relative to the arm's own pose, so that the socket follows that at once. */
typedef struct vl_arm_stance {
  vl_vec3 push; /* from the pivot to where the probe is clear */
  vl_vec3 lag;
  vl_vec3 turn_lag; /* an axis in the world, times degrees */
  vl_vec3 aim;      /* yaw and pitch */
  vl_vec3 shoulder;
  double shoulder_share; /* of the way to the lagging shoulder that is free */
  double length;
} vl_arm_stance;

typedef struct vl_arm {
  vl_spring_arm_def def;
  vl_spring_arm_status status;
  vl_arm_stance before; /* at the start of the tick that is running or last ran */
  vl_arm_stance stance;
  bool has_ticked;
  vl_vec3 lag_velocity;
  vl_vec3 turn_velocity;
  double shoulder_velocity;
  double length_velocity;
  double last_pull; /* when something last held it in */
} vl_arm;

/* The probe's way, in the world: from the pivot to the shoulder, and from there back. */
typedef struct vl_arm_path {
  vl_probe probe;
  vl_quat rotation;
  vl_vec3 pivot;
  vl_vec3 shoulder;
  vl_vec3 socket;
} vl_arm_path;

extern const vl_option vl_spring_arm_options[];

/* With no regard for bodies. `pose` is the arm's own. */
vl_arm_path vl_arm_path_of(const vl_arm *arm, const vl_arm_stance *stance, vl_pose pose);
vl_arm_stance vl_arm_stance_at(const vl_arm *arm, double fraction);

/* Pushes the pivot of a stance clear, and gives the probe, of at most `radius`, that fits there. */
vl_probe vl_arm_clear_pivot(const vl_world *world, const vl_arm *arm, vl_arm_stance *stance,
                            double fraction, double radius);
/* The radius that holds the near plane of every camera below the arm. */
double vl_arm_radius(const vl_world *world, const vl_arm *arm, double fraction);
/* The path at a fraction of the last tick, pulled in for whatever is then in the way. */
vl_arm_path vl_arm_guarded_path(const vl_world *world, const vl_arm *arm, double fraction);

void vl_arm_tick(vl_world *world, vl_arm *arm);

#endif
