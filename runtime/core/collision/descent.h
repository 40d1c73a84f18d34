/* When an arc comes down through a plane. */
#ifndef VOLLEY_CORE_DESCENT_H
#define VOLLEY_CORE_DESCENT_H

#include "volley/arc.h"

/* Each takes the arc's motion along the plane's normal, and gives infinity for never. */
static inline double vl_vacuum_descent(double height, double speed, double acceleration) {
  if (acceleration == 0) {
    return speed < 0 ? height / -speed : INFINITY;
  }
  double discriminant = speed * speed - 2 * acceleration * height;
  if (discriminant < 0) {
    return INFINITY;
  }
  if (speed < 0) {
    return 2 * height / (sqrt(discriminant) - speed);
  }
  return acceleration < 0 ? (speed + sqrt(discriminant)) / -acceleration : INFINITY;
}

double vl_dragged_descent(double height, double speed, double acceleration, double drag,
                          double end);

/* The arc starts `height` above the plane, in lengths of `normal`; that is not negative. Infinity
 * if it has not come down by `end`, which is finite. */
static inline double vl_arc_descent(const vl_arc *arc, vl_vec3 normal, double height, double end) {
  double speed = vl_dot(arc->velocity, normal);
  double acceleration = vl_dot(arc->acceleration, normal);
  double time = arc->drag == 0 || acceleration == 0
                    ? vl_vacuum_descent(height, speed, acceleration)
                    : vl_dragged_descent(height, speed, acceleration, arc->drag, end);
  return time <= end ? time : INFINITY;
}

#endif
