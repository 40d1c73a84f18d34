/* Shells that share their rules, in blocks of arrays by field. They are kept dense: the last takes
 * the place of one that ends. */
#ifndef VOLLEY_CORE_BATCH_H
#define VOLLEY_CORE_BATCH_H

#include "cannon/mover.h"

#define VL_BLOCK_SHELLS 64

typedef struct vl_shell_block {
  double position[3][VL_BLOCK_SHELLS];
  double velocity[3][VL_BLOCK_SHELLS];
  double start[VL_BLOCK_SHELLS];
  double span[VL_BLOCK_SHELLS];
  vl_shell_notes notes[VL_BLOCK_SHELLS];
  vl_id pierced[][VL_PIERCE_MEMORY]; /* only if they can pierce */
} vl_shell_block;

/* What a tick must know of a block without touching it. The masks have a bit for each lane. */
typedef struct vl_shell_page {
  vl_shell_block *block;
  double wake; /* no leg ends before this */
  uint64_t grounded;
  uint64_t resting;
  uint64_t pending; /* within a tick: the shells that still need a turn */
} vl_shell_page;

typedef struct vl_batch {
  vl_shell_rules rules; /* it owns the filter's lists */
  uint64_t key;         /* a hash of the options that its shells keep */
  bool has_own_gravity;
  double air_changed_at;
  vl_array pages; /* of vl_shell_page; there may be spare ones */
  uint32_t count;
  /* Since it was last empty: */
  double top_speed;
  uint64_t first_revision; /* of the space, before which none of its legs was planned */
  uint64_t last_revision;  /* when it last flew */
  struct vl_batch *next;
} vl_batch;

static inline vl_shell_page *vl_batch_page(const vl_batch *batch, uint32_t slot) {
  return (vl_shell_page *)batch->pages.items + slot / VL_BLOCK_SHELLS;
}

static inline uint32_t vl_batch_blocks(const vl_batch *batch) {
  return (batch->count + VL_BLOCK_SHELLS - 1) / VL_BLOCK_SHELLS;
}

/* How many lanes are in use, in the block that starts at this slot. */
static inline uint32_t vl_batch_lanes(const vl_batch *batch, uint32_t first) {
  return batch->count - first < VL_BLOCK_SHELLS ? batch->count - first : VL_BLOCK_SHELLS;
}

static inline vl_shell_notes *vl_batch_notes(const vl_batch *batch, uint32_t slot) {
  return &vl_batch_page(batch, slot)->block->notes[slot % VL_BLOCK_SHELLS];
}

/* A copy, but for `pierced`, which points into the batch. */
static inline vl_shell vl_batch_load(const vl_batch *batch, uint32_t slot) {
  vl_shell_block *block = vl_batch_page(batch, slot)->block;
  uint32_t lane = slot % VL_BLOCK_SHELLS;
  return (vl_shell){
      {block->position[0][lane], block->position[1][lane], block->position[2][lane]},
      {block->velocity[0][lane], block->velocity[1][lane], block->velocity[2][lane]},
      block->start[lane],
      block->span[lane],
      block->notes[lane],
      batch->rules.pierce > 0 ? block->pierced[lane] : NULL,
  };
}

static inline void vl_batch_prefetch(const vl_batch *batch, uint32_t slot) {
  const vl_shell_block *block = vl_batch_page(batch, slot)->block;
  uint32_t lane = slot % VL_BLOCK_SHELLS;
  for (int axis = 0; axis < 3; axis++) {
    __builtin_prefetch(&block->position[axis][lane]);
    __builtin_prefetch(&block->velocity[axis][lane]);
  }
  __builtin_prefetch(&block->notes[lane].age);
  __builtin_prefetch(&block->notes[lane].ticket);
}

void vl_batch_store(vl_batch *batch, uint32_t slot, const vl_shell *shell);

/* The caller owns it until vl_batch_free. NULL on failure. */
vl_batch *vl_batch_create(vl_world *world, const vl_shell_rules *rules);
void vl_batch_free(vl_world *world, vl_batch *batch);
/* Makes room for this many more. */
bool vl_batch_reserve(vl_world *world, vl_batch *batch, uint32_t more);
/* Empties the last slot. */
void vl_batch_pop(vl_batch *batch);

/* Cells of space, wrapped round, with a bit set in those near a body that plans do not allow for.
 */
#define VL_GRID_WORDS (1U << 16U)

typedef struct vl_shell_grid {
  uint32_t *words;
  double cells_per_metre;
} vl_shell_grid;

/* Beyond a billion cells from the origin, all is one cell. */
static inline uint32_t vl_grid_cell(double coordinate, double cells_per_metre) {
  return (uint32_t)(int32_t)vl_clamp(coordinate * cells_per_metre + 0x1p30, 0, 0x1p31 - 256);
}

/* A word is a column of 32 cells on Y. */
static inline uint32_t vl_grid_word(uint32_t x, uint32_t z) {
  return (x & 255U) << 8U | (z & 255U);
}

/* Each takes the first `count` lanes of a block, at one time. */
typedef struct vl_shell_kernels {
  void (*positions)(const vl_shell_page *page, uint32_t count, const vl_air *air, double time,
                    vec3s *positions);
  /* The lanes that lie in marked cells. */
  uint64_t (*marked)(const vl_shell_page *page, uint32_t count, const vl_air *air, double time,
                     const vl_shell_grid *grid);
  /* The lanes whose legs end before `time`. It sets the page's `wake` from the others. */
  uint64_t (*due)(vl_shell_page *page, uint32_t count, double time);
} vl_shell_kernels;

VL_DECLARE_KERNELS(vl_shell_kernels);

static inline const vl_shell_kernels *vl_shell_kernels_of(const vl_world *world) {
  return VL_PICK_KERNELS(vl_shell_kernels, vl_world_def_of(world)->simd);
}

#endif
