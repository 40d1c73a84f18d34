/* A path to follow by distance: one Bezier of 2 to 4 control points, or a chain of cubics that
 * share their end points (7, 10, 13 ... points). Lengths are in metres. */
#ifndef VOLLEY_CURVE_H
#define VOLLEY_CURVE_H

#include "volley/object.h"

typedef struct vl_curve_def {
  vl_object_def object;
  vl_list points; /* of vl_vec3 */
} vl_curve_def;

extern const vl_type vl_curve_type;

typedef struct vl_curve_point {
  vl_vec3 position;
  vl_vec3 tangent; /* of unit length, unless the curve is a single point there */
  double distance; /* from the start, along the curve */
} vl_curve_point;

/* The distance is clamped to the curve. Both give zeros if `curve` is not a live curve. */
vl_curve_point vl_curve_at(const vl_world *world, vl_id curve, double distance);
vl_curve_point vl_curve_closest(const vl_world *world, vl_id curve, vl_vec3 point);

#endif
