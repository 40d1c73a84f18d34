/* What a surface does to a velocity. Normals are of unit length. */
#ifndef VOLLEY_REFLECTION_H
#define VOLLEY_REFLECTION_H

#include "volley/vec3.h"

/* Keeps the part along the surface, and turns round `restitution` of the part along the normal. */
static inline vl_vec3 vl_reflect(vl_vec3 velocity, vl_vec3 normal, double restitution) {
  return vl_add_scaled(velocity, normal, -(1 + restitution) * vl_dot(velocity, normal));
}

/* Keeps only the part along the surface. */
static inline vl_vec3 vl_slide(vl_vec3 velocity, vl_vec3 normal) {
  return vl_reflect(velocity, normal, 0);
}

#endif
