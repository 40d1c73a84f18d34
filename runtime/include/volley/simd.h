/* Vector paths. A file named NAME_kernel.c is compiled once for each path and gives the same bits
 * on all of them; a world picks its path when it is made. */
#ifndef VOLLEY_SIMD_H
#define VOLLEY_SIMD_H

#include <stdbool.h>

typedef enum vl_simd {
  VL_SIMD_BASELINE, /* SSE2 or NEON */
  VL_SIMD_AVX2,
  VL_SIMD_AVX512,
  VL_SIMD_COUNT,
} vl_simd;

/* The widest path that this CPU runs. It also runs all narrower ones. */
vl_simd vl_simd_widest(void);
const char *vl_simd_name(vl_simd simd);

#endif
