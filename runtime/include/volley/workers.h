/* Other threads, for large batches of shots. The core starts none: whoever makes a world may lend
 * it theirs. No result depends on whether they do, or on how many there are. */
#ifndef VOLLEY_WORKERS_H
#define VOLLEY_WORKERS_H

#include "volley/memory.h"

typedef struct vl_workers {
  /* Calls job(work, i) once for each i below `count`, in any order and on any threads, and returns
   * once all have. NULL keeps all work on the thread that ticks the world. */
  void (*run)(void *user, void (*job)(void *work, uint32_t index), void *work, uint32_t count);
  void *user;
} vl_workers;

#define VL_MAX_SHARES 64

/* One worker's stretch of items, from `first` to just before `end`. */
typedef struct vl_share {
  uint32_t index; /* below VL_MAX_SHARES */
  uint32_t first;
  uint32_t end;
} vl_share;

/* Cuts `count` items into shares of at least `fewest`, and has the world's workers do the job for
 * each. A job may read the world, and write only what belongs to its share. Returns the number of
 * shares, which is at least 1. */
uint32_t vl_share_out(const vl_world *world, uint32_t count, uint32_t fewest,
                      void (*job)(void *user, vl_share share), void *user);

#endif
