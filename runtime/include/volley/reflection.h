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

typedef struct vl_material {
  double restitution; /* the share of the normal speed that a bounce keeps */
  double friction;    /* Coulomb's coefficient */
} vl_material;

/* Takes up to `loss` off the speed, and never turns it round. */
vl_vec3 vl_brake(vl_vec3 velocity, double loss);

/* The velocity after an impact, both relative to the surface. Friction takes up to its coefficient
 * times the change in normal speed off the tangent speed. One that is not closing is unchanged. */
vl_vec3 vl_bounce(vl_vec3 velocity, vl_vec3 normal, vl_material material);

/* The nearest velocity that goes into none of the surfaces: it is unchanged, or runs along one, or
 * along the crease between two, or is zero. */
vl_vec3 vl_slide_among(vl_vec3 velocity, const vl_vec3 *normals, int count);

#endif
