/* As many floats as one register of the path being compiled holds. Arithmetic and mixing with
 * scalars are the compiler's vector extension; these are the operations that it lacks. */
#ifndef VOLLEY_CORE_LANES_H
#define VOLLEY_CORE_LANES_H

#include <stdint.h>
#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include "math/kernel.h"

#ifndef VL_LANES
#define VL_LANES VL_PATH_FLOATS
#endif

typedef float vl_lanes __attribute__((vector_size(VL_LANES * sizeof(float))));
typedef int32_t vl_lane_bits __attribute__((vector_size(VL_LANES * sizeof(float))));

#if VL_LANES == 16
#define VL_X86(operation) _mm512_##operation##_ps
#elif VL_LANES == 8
#define VL_X86(operation) _mm256_##operation##_ps
#elif defined(__x86_64__)
#define VL_X86(operation) _mm_##operation##_ps
#endif

static inline vl_lanes vl_lanes_load(const float *floats) {
  vl_lanes lanes;
  memcpy(&lanes, floats, sizeof lanes);
  return lanes;
}

static inline void vl_lanes_store(float *floats, vl_lanes lanes) {
  memcpy(floats, &lanes, sizeof lanes);
}

static inline vl_lanes vl_lanes_all(float value) {
  return value - (vl_lanes){0};
}

static inline vl_lanes vl_lanes_abs(vl_lanes lanes) {
  return (vl_lanes)((vl_lane_bits)lanes & INT32_MAX);
}

/* Both give `b` where either is NaN. */
static inline vl_lanes vl_lanes_min(vl_lanes a, vl_lanes b) {
#ifdef VL_X86
  return VL_X86(min)(a, b);
#else
  return (vl_lanes)(((a < b) & (vl_lane_bits)a) | (~(a < b) & (vl_lane_bits)b));
#endif
}

static inline vl_lanes vl_lanes_max(vl_lanes a, vl_lanes b) {
#ifdef VL_X86
  return VL_X86(max)(a, b);
#else
  return (vl_lanes)(((a > b) & (vl_lane_bits)a) | (~(a > b) & (vl_lane_bits)b));
#endif
}

/* One bit for each lane where a <= b. */
static inline unsigned vl_lanes_at_most(vl_lanes a, vl_lanes b) {
#if VL_LANES == 16
  return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
#elif defined(VL_X86)
  return (unsigned)VL_X86(movemask)((vl_lanes)(a <= b));
#else
  unsigned bits = 0;
  for (unsigned i = 0; i < VL_LANES; i++) {
    bits |= (unsigned)(a[i] <= b[i]) << i;
  }
  return bits;
#endif
}

#endif
