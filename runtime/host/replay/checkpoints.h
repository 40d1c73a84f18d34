/* Snapshots of one game along its tape, for going back. They are spaced by the time that it would
 * take to run from one to the next, and thinned to stay within a fixed amount of memory. */
#ifndef VOLLEY_HOST_CHECKPOINTS_H
#define VOLLEY_HOST_CHECKPOINTS_H

#include "game.h"
#include "replay/tape.h"

#define VL_CHECKPOINT_MEMORY ((size_t)96 << 20U)

enum {
  VL_MOST_CHECKPOINTS = 64
};

typedef struct vl_checkpoint {
  vl_cursor at;
  vl_snapshot snapshot;
} vl_checkpoint;

/* All zeros is none. */
typedef struct vl_checkpoints {
  vl_checkpoint points[VL_MOST_CHECKPOINTS]; /* in order */
  int count;
  int thinnings;
  double work;      /* seconds spent on ticks since the last */
  size_t last_size; /* of a snapshot, kept or not */
} vl_checkpoints;

/* After a tick that took `seconds`: takes a snapshot if one is due. */
void vl_checkpoints_offer(vl_checkpoints *all, const vl_game *game, const vl_cursor *at,
                          double seconds);
/* The last one at or before a step; or NULL. */
const vl_checkpoint *vl_checkpoints_find(const vl_checkpoints *all, uint64_t step);
/* Frees those beyond an offset of the tape. With 0, that is all of them. */
void vl_checkpoints_cut(vl_checkpoints *all, size_t offset);

#endif
