/* A running 64-bit hash of game state. It is the same on every CPU, provided that structs with
 * padding or pointers are added field by field. It does not resist attack. */
#ifndef VOLLEY_HASH_H
#define VOLLEY_HASH_H

#include <stddef.h>
#include <stdint.h>

#include "volley/quat.h"

/* A bijection in which every bit of the input affects every bit of the result. */
static inline uint64_t vl_scramble(uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

static inline void vl_hash_integer(uint64_t *hash, uint64_t value) {
  *hash = vl_scramble(*hash + 0x9e3779b97f4a7c15U + vl_scramble(value));
}

/* All NaNs hash alike, and so do both zeros. */
void vl_hash_number(uint64_t *hash, double value);
void vl_hash_vec3(uint64_t *hash, vl_vec3 value);
void vl_hash_quat(uint64_t *hash, vl_quat value);
void vl_hash_bytes(uint64_t *hash, const void *bytes, size_t size);
/* NULL is allowed, and differs from "". */
void vl_hash_text(uint64_t *hash, const char *text);

#endif
