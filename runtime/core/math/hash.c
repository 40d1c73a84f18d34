#include "volley/hash.h"

#include <string.h>

void vl_hash_number(uint64_t *hash, double value) {
  uint64_t bits = 0;
  if (isnan(value)) {
    bits = UINT64_MAX;
  } else if (value != 0) {
    memcpy(&bits, &value, sizeof bits);
  }
  vl_hash_integer(hash, bits);
}

void vl_hash_vec3(uint64_t *hash, vl_vec3 value) {
  vl_hash_number(hash, value.x);
  vl_hash_number(hash, value.y);
  vl_hash_number(hash, value.z);
}

void vl_hash_quat(uint64_t *hash, vl_quat value) {
  vl_hash_vec3(hash, vl_v3(value.x, value.y, value.z));
  vl_hash_number(hash, value.w);
}

void vl_hash_bytes(uint64_t *hash, const void *bytes, size_t size) {
  const char *next = bytes;
  uint64_t sum = *hash;
  vl_hash_integer(&sum, size);
  for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), next += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, next, sizeof word);
    vl_hash_integer(&sum, word);
  }
  if (size > 0) {
    uint64_t word = 0;
    memcpy(&word, next, size);
    vl_hash_integer(&sum, word);
  }
  *hash = sum;
}

void vl_hash_text(uint64_t *hash, const char *text) {
  if (text == NULL) {
    vl_hash_integer(hash, UINT64_MAX);
    return;
  }
  vl_hash_bytes(hash, text, strlen(text));
}
