/* Arithmetic on a tree's boxes. Not for kernels: a box is four lanes wide. */
#ifndef VOLLEY_CORE_BOUNDS_H
#define VOLLEY_CORE_BOUNDS_H

#include "collision/convex.h"
#include "collision/tree.h"
#include "math/lanes.h"

_Static_assert(VL_LANES == 4, "a box's corner must fill a register");

static inline vl_bounds vl_bounds_empty(void) {
  return (vl_bounds){{INFINITY, INFINITY, INFINITY, INFINITY},
                     {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
}

/* Rounded outwards. */
static inline vl_bounds vl_bounds_around(vl_vec3 centre, vl_vec3 half) {
  half = vl_add(half, vl_all(0x1p-22 * (vl_largest(centre) + vl_largest(half))));
  vl_vec3 min = vl_sub(centre, half);
  vl_vec3 max = vl_add(centre, half);
  return (vl_bounds){{(float)min.x, (float)min.y, (float)min.z},
                     {(float)max.x, (float)max.y, (float)max.z}};
}

static inline vl_vec3 vl_bounds_centre(const vl_bounds *bounds) {
  return vl_mix(vl_v3(bounds->min[0], bounds->min[1], bounds->min[2]),
                vl_v3(bounds->max[0], bounds->max[1], bounds->max[2]), 0.5);
}

static inline vl_vec3 vl_bounds_half(const vl_bounds *bounds) {
  return vl_sub(vl_v3(bounds->max[0], bounds->max[1], bounds->max[2]), vl_bounds_centre(bounds));
}

static inline vl_bounds vl_bounds_join(vl_bounds a, vl_bounds b) {
  vl_bounds both;
  vl_lanes_store(both.min, vl_lanes_min(vl_lanes_load(a.min), vl_lanes_load(b.min)));
  vl_lanes_store(both.max, vl_lanes_max(vl_lanes_load(a.max), vl_lanes_load(b.max)));
  return both;
}

static inline bool vl_bounds_contain(vl_bounds outer, vl_bounds inner) {
  const unsigned all_axes = 7;
  return (vl_lanes_at_most(vl_lanes_load(outer.min), vl_lanes_load(inner.min)) &
          vl_lanes_at_most(vl_lanes_load(inner.max), vl_lanes_load(outer.max)) & all_axes) ==
         all_axes;
}

/* Half the area of its surface; never NaN, unless it is empty. */
static inline float vl_bounds_area(vl_bounds bounds) {
  vl_lanes size = vl_lanes_load(bounds.max) - vl_lanes_load(bounds.min);
  return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

#endif
