#include "volley/bezier.h"

vl_bezier vl_bezier_from(const vl_vec3 *points, int count) {
  vl_vec3 start = points[0];
  vl_vec3 end = points[count - 1];
  if (count == 2) {
    return (vl_bezier){{start, vl_mix(start, end, 1.0 / 3), vl_mix(start, end, 2.0 / 3), end}};
  }
  if (count == 3) {
    return (vl_bezier){
        {start, vl_mix(start, points[1], 2.0 / 3), vl_mix(end, points[1], 2.0 / 3), end}};
  }
  return (vl_bezier){{start, points[1], points[2], end}};
}

static vl_vec3 leg(const vl_bezier *curve, int index) {
  return vl_sub(curve->points[index + 1], curve->points[index]);
}

vl_vec3 vl_bezier_point(const vl_bezier *curve, double t) {
  double u = 1 - t;
  vl_vec3 point = vl_scale(curve->points[0], u * u * u);
  point = vl_add_scaled(point, curve->points[1], 3 * u * u * t);
  point = vl_add_scaled(point, curve->points[2], 3 * u * t * t);
  return vl_add_scaled(point, curve->points[3], t * t * t);
}

vl_vec3 vl_bezier_velocity(const vl_bezier *curve, double t) {
  double u = 1 - t;
  vl_vec3 velocity = vl_scale(leg(curve, 0), 3 * u * u);
  velocity = vl_add_scaled(velocity, leg(curve, 1), 6 * u * t);
  return vl_add_scaled(velocity, leg(curve, 2), 3 * t * t);
}

vl_vec3 vl_bezier_acceleration(const vl_bezier *curve, double t) {
  vl_vec3 at_start = vl_sub(leg(curve, 1), leg(curve, 0));
  vl_vec3 at_end = vl_sub(leg(curve, 2), leg(curve, 1));
  return vl_scale(vl_mix(at_start, at_end, t), 6);
}

vl_vec3 vl_bezier_tangent(const vl_bezier *curve, double t) {
  vl_vec3 direction = vl_bezier_velocity(curve, t);
  if (vl_dot(direction, direction) == 0) {
    /* From rest it sets off along its acceleration; at the end it arrived against it. */
    direction = vl_scale(vl_bezier_acceleration(curve, t), t < 1 ? 1 : -1);
  }
  if (vl_dot(direction, direction) == 0) {
    direction = vl_sub(curve->points[3], curve->points[0]);
  }
  return vl_normalize(direction);
}

static bool is_nearing(const vl_bezier *curve, vl_vec3 point, double t) {
  return vl_dot(vl_sub(vl_bezier_point(curve, t), point), vl_bezier_tangent(curve, t)) < 0;
}

static double turning_point(const vl_bezier *curve, vl_vec3 point, double low, double high) {
  for (int i = 0; i < 44; i++) {
    double middle = (low + high) / 2;
    *(is_nearing(curve, point, middle) ? &low : &high) = middle;
  }
  return high;
}

/* The distance has at most three minima, so a few dozen samples bracket each that matters. */
double vl_bezier_closest(const vl_bezier *curve, vl_vec3 point) {
  enum {
    samples = 48
  };
  double best = 0;
  double least = vl_distance(curve->points[0], point);
  bool was_nearing = is_nearing(curve, point, 0);
  for (int i = 1; i <= samples; i++) {
    double t = (double)i / samples;
    bool nearing = is_nearing(curve, point, t);
    if (was_nearing && !nearing) {
      t = turning_point(curve, point, (double)(i - 1) / samples, t);
    }
    double distance = vl_distance(vl_bezier_point(curve, t), point);
    if (distance < least) {
      least = distance;
      best = t;
    }
    was_nearing = nearing;
  }
  return best;
}
