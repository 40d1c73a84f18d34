#ifndef VOLLEY_CORE_SCENE_NEWEST_H
#define VOLLEY_CORE_SCENE_NEWEST_H

#include "volley/type.h"

/* The live record of the type that was made last, or NULL. For types with few objects. */
static inline const void *vl_newest_record(const vl_world *world, const vl_type *type) {
  const void *newest = NULL;
  for (void *record = vl_first_record(world, type); record; record = vl_next_record(record)) {
    newest = record;
  }
  return newest;
}

#endif
