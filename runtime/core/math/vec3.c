#include "volley/vec3.h"

double vl_angle(vl_vec3 a, vl_vec3 b) {
  /* Adding zero turns a dot product of -0 into +0, which would otherwise mean 180 degrees. */
  return vl_degrees(vl_atan2(vl_length(vl_cross(a, b)), vl_dot(a, b) + 0.0));
}

vl_vec3 vl_project(vl_vec3 v, vl_vec3 onto) {
  vl_vec3 direction = vl_normalize(onto);
  return vl_scale(direction, vl_dot(v, direction));
}

vl_vec3 vl_perpendicular(vl_vec3 v) {
  vl_vec3 other = fabs(v.y) < 0.9 ? vl_v3(0, 1, 0) : vl_v3(0, 0, 1);
  return vl_normalize(vl_cross(v, other));
}
