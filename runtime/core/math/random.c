#include "volley/random.h"

#include "volley/hash.h"

vl_random vl_random_seeded(uint64_t seed) {
  return (vl_random){.key = vl_scramble(seed + 1)};
}

uint64_t vl_random_bits(vl_random *random) {
  uint64_t bits = random->key;
  vl_hash_integer(&bits, ++random->drawn);
  return bits;
}

double vl_random_unit(vl_random *random) {
  return (double)(vl_random_bits(random) >> 11U) * 0x1p-53;
}

double vl_random_range(vl_random *random, vl_range range) {
  return vl_lerp(range.min, range.max, vl_random_unit(random));
}

uint64_t vl_random_up_to(vl_random *random, uint64_t last) {
  uint64_t mask = last == 0 ? 0 : UINT64_MAX >> (unsigned)__builtin_clzll(last);
  uint64_t draw = vl_random_bits(random) & mask;
  while (draw > last) {
    draw = vl_random_bits(random) & mask;
  }
  return draw;
}

vl_vec3 vl_random_cone(vl_random *random, vl_vec3 axis, double half_angle) {
  double sine = 0;
  double cosine = 0;
  vl_sin_cos_degrees(half_angle / 2, &sine, &cosine);
  /* A cap's area is proportional to its height, 1 - cos a = 2 sin^2(a / 2). */
  double drop = 2 * sine * sine * vl_random_unit(random);
  double radius = sqrt(drop * (2 - drop));
  vl_sin_cos_degrees(360 * vl_random_unit(random), &sine, &cosine);
  vl_vec3 side = vl_perpendicular(axis);
  vl_vec3 outward = vl_add_scaled(vl_scale(side, cosine), vl_cross(axis, side), sine);
  return vl_add_scaled(vl_scale(axis, 1 - drop), outward, radius);
}
