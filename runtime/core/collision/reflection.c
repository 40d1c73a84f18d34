#include "volley/reflection.h"

vl_vec3 vl_brake(vl_vec3 velocity, double loss) {
  double speed = vl_length(velocity);
  return speed > loss ? vl_scale(velocity, 1 - loss / speed) : vl_v3(0, 0, 0);
}

vl_vec3 vl_bounce(vl_vec3 velocity, vl_vec3 normal, vl_material material) {
  double closing = -vl_dot(velocity, normal);
  if (closing <= 0) {
    return velocity;
  }
  double loss = material.friction * (1 + material.restitution) * closing;
  vl_vec3 tangent = vl_brake(vl_slide(velocity, normal), loss);
  return vl_add_scaled(tangent, normal, material.restitution * closing);
}

/* Keeps `candidate` if it is allowed and nearer. All candidates are projections of one velocity, so
 * the nearest is the longest. */
static void consider(vl_vec3 candidate, const vl_vec3 *normals, int count, vl_vec3 *best) {
  double speed = vl_length(candidate);
  for (int i = 0; i < count; i++) {
    if (vl_dot(candidate, normals[i]) < -1e-9 * speed) {
      return;
    }
  }
  if (speed > vl_length(*best)) {
    *best = candidate;
  }
}

vl_vec3 vl_slide_among(vl_vec3 velocity, const vl_vec3 *normals, int count) {
  vl_vec3 best = vl_v3(0, 0, 0);
  consider(velocity, normals, count, &best);
  for (int i = 0; i < count; i++) {
    consider(vl_slide(velocity, normals[i]), normals, count, &best);
    for (int j = 0; j < i; j++) {
      consider(vl_project(velocity, vl_cross(normals[i], normals[j])), normals, count, &best);
    }
  }
  return best;
}
