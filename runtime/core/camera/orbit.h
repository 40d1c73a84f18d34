/* The camera of a world that has none. It is part of the simulation, and steered by the input
 * record alone, so that what scripts learn of the screen replays exactly. */
#ifndef VOLLEY_CORE_CAMERA_ORBIT_H
#define VOLLEY_CORE_CAMERA_ORBIT_H

#include "volley/camera.h"

typedef struct vl_orbit_place {
  vl_vec3 center;
  double yaw;
  double pitch;
  double distance;
} vl_orbit_place;

/* All zeros has yet to frame the scene. */
typedef struct vl_orbit {
  vl_orbit_place before; /* at the start of the last tick */
  vl_orbit_place place;
  double radius; /* of the scene that it framed; 0 while that was empty */
  bool is_placed;
  bool was_steered;
} vl_orbit;

void vl_orbit_tick(const vl_world *world, vl_orbit *orbit);
/* `orbit` may be NULL. */
vl_viewpoint vl_orbit_viewpoint(const vl_world *world, const vl_orbit *orbit, double fraction);

#endif
