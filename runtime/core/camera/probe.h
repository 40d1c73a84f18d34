/* A sphere that feels for room among the bodies as they stand at one moment. Once
 * vl_prepare_queries has run, it writes nothing to the world, and may be used while drawing. */
#ifndef VOLLEY_CORE_CAMERA_PROBE_H
#define VOLLEY_CORE_CAMERA_PROBE_H

#include "volley/query.h"

typedef struct vl_probe {
  const vl_world *world;
  double fraction;
  double radius;
  const vl_filter *filter; /* NULL for all bodies; if it is not enabled, for none */
  vl_id rig;
  double thin; /* a body whose middle dimension is less than this does not block the sight */
} vl_probe;

/* The nearest place to `point` where the sphere is clear. `home` lies on the right side of any wall
 * that holds the point itself. Where the sphere does not fit, it is made smaller. */
vl_vec3 vl_probe_find_room(vl_probe *probe, vl_vec3 point, vl_vec3 home);

/* The share of `way` that it can go from `from`, which is clear, before any body stops it. */
double vl_probe_travel(const vl_probe *probe, vl_vec3 from, vl_vec3 way);
/* The same, but past thin bodies. */
double vl_probe_sight(const vl_probe *probe, vl_vec3 from, vl_vec3 way);

/* The share of `way` at which it rests in no body, however thin, and can be swept to from `eye`.
 * That must hold for `from`, and only thin bodies may lie on the way. */
double vl_probe_rest(const vl_probe *probe, vl_vec3 eye, vl_vec3 from, vl_vec3 way);

#endif
