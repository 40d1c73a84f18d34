/* Vectors. The simulation computes in doubles, so that a script reads back the number it wrote and
 * play far from the origin stays exact; cglm's floats carry bulk data and the picture.
 * Right-handed, +Y up, forward is -Z. */
#ifndef VOLLEY_VEC3_H
#define VOLLEY_VEC3_H

#include <cglm/types-struct.h>
#include <stdbool.h>

#include "volley/scalar.h"

typedef struct vl_vec3 {
  double x;
  double y;
  double z;
} vl_vec3;

static inline vl_vec3 vl_v3(double x, double y, double z) {
  vl_vec3 v = {x, y, z};
  return v;
}
static inline vl_vec3 vl_add(vl_vec3 a, vl_vec3 b) {
  return vl_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline vl_vec3 vl_sub(vl_vec3 a, vl_vec3 b) {
  return vl_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
/* Component by component. */
static inline vl_vec3 vl_mul(vl_vec3 a, vl_vec3 b) {
  return vl_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline vl_vec3 vl_scale(vl_vec3 v, double factor) {
  return vl_v3(v.x * factor, v.y * factor, v.z * factor);
}
/* Never gives -0. */
static inline vl_vec3 vl_negate(vl_vec3 v) {
  return vl_v3(0 - v.x, 0 - v.y, 0 - v.z);
}
/* a + b * factor. */
static inline vl_vec3 vl_add_scaled(vl_vec3 a, vl_vec3 b, double factor) {
  return vl_add(a, vl_scale(b, factor));
}
static inline vl_vec3 vl_mix(vl_vec3 a, vl_vec3 b, double t) {
  return vl_add_scaled(a, vl_sub(b, a), t);
}
static inline double vl_dot(vl_vec3 a, vl_vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline vl_vec3 vl_cross(vl_vec3 a, vl_vec3 b) {
  return vl_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline double vl_length(vl_vec3 v) {
  return sqrt(vl_dot(v, v));
}
static inline double vl_distance(vl_vec3 a, vl_vec3 b) {
  return vl_length(vl_sub(a, b));
}
static inline bool vl_same(vl_vec3 a, vl_vec3 b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline bool vl_is_finite(vl_vec3 v) {
  return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* Zero normalises to zero. */
static inline vl_vec3 vl_normalize(vl_vec3 v) {
  double length = vl_length(v);
  return length > 0 ? vl_v3(v.x / length, v.y / length, v.z / length) : vl_v3(0, 0, 0);
}

static inline vec3s vl_to_floats(vl_vec3 v) {
  vec3s floats = {{(float)v.x, (float)v.y, (float)v.z}};
  return floats;
}
static inline vl_vec3 vl_from_floats(vec3s v) {
  return vl_v3(v.raw[0], v.raw[1], v.raw[2]);
}

/* The angle between two vectors, in degrees from 0 to 180; 0 if either is zero. */
double vl_angle(vl_vec3 a, vl_vec3 b);

/* The part of v along `onto`; zero if `onto` is. */
vl_vec3 vl_project(vl_vec3 v, vl_vec3 onto);

/* Some unit vector at right angles to the unit vector v. */
vl_vec3 vl_perpendicular(vl_vec3 v);

#endif
