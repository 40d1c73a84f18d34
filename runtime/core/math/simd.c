#include "volley/simd.h"

vl_simd vl_simd_widest(void) {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) {
    return VL_SIMD_BASELINE;
  }
  bool has_avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw");
  return has_avx512 ? VL_SIMD_AVX512 : VL_SIMD_AVX2;
#else
  return VL_SIMD_BASELINE;
#endif
}

const char *vl_simd_name(vl_simd simd) {
  static const char *const names[VL_SIMD_COUNT] = {"baseline", "avx2", "avx512"};
  return names[simd];
}
