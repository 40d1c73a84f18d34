/* Handles. An id outlives its object safely: every function treats a stale id as no object. */
#ifndef VOLLEY_ID_H
#define VOLLEY_ID_H

#include <stdbool.h>
#include <stdint.h>

/* All zeros is no object. */
typedef struct vl_id {
  uint32_t index;
  uint32_t generation;
} vl_id;

static inline vl_id vl_no_id(void) {
  vl_id id = {0, 0};
  return id;
}
/* Whether the id ever named an object, alive or not. */
static inline bool vl_id_is_set(vl_id id) {
  return id.generation != 0;
}
static inline bool vl_id_equal(vl_id a, vl_id b) {
  return a.index == b.index && a.generation == b.generation;
}
static inline uint64_t vl_id_bits(vl_id id) {
  return (uint64_t)id.generation << 32U | id.index;
}

#endif
