/* Seeded random streams. Draw n of a stream depends only on its key and on n, so a kernel can draw
 * many at once and get the same numbers as a loop would. */
#ifndef VOLLEY_RANDOM_H
#define VOLLEY_RANDOM_H

#include <stdint.h>

#include "volley/vec3.h"

typedef struct vl_random {
  uint64_t key;
  uint64_t drawn;
} vl_random;

typedef struct vl_range {
  double min;
  double max;
} vl_range;

vl_random vl_random_seeded(uint64_t seed);
uint64_t vl_random_bits(vl_random *random);
/* From 0 up to, but not including, 1. */
double vl_random_unit(vl_random *random);
double vl_random_range(vl_random *random, vl_range range);
/* From 0 to `last`, both included, without bias. */
uint64_t vl_random_up_to(vl_random *random, uint64_t last);
/* A unit vector within `half_angle` degrees of the unit vector `axis`, even over the solid angle.
 */
vl_vec3 vl_random_cone(vl_random *random, vl_vec3 axis, double half_angle);

static inline uint32_t vl_scramble32(uint32_t x) {
  x = (x ^ (x >> 16U)) * 0x7feb352dU;
  x = (x ^ (x >> 15U)) * 0x846ca68bU;
  return x ^ (x >> 16U);
}

/* For kernels, in 32-bit arithmetic: draw `n` under a key from vl_random_bits, from 0 up to 1. */
static inline float vl_random_lane(uint64_t key, uint32_t n) {
  uint32_t bits = vl_scramble32(vl_scramble32(n + (uint32_t)key) ^ (uint32_t)(key >> 32U));
  return (float)(int32_t)(bits >> 8U) * 0x1p-24F;
}

#endif
