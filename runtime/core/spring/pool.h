/* Springs with the same number of components, in blocks that a kernel advances side by side.
 *
 * A tick of many springs is bound by memory. So the blocks hold only what a tick needs, and each is
 * fetched in one tick out of a few, to take all the steps that it owes at once. Reading a spring
 * takes those same steps on a copy, so nothing outside can tell. */
#ifndef VOLLEY_CORE_SPRING_POOL_H
#define VOLLEY_CORE_SPRING_POOL_H

#include "math/kernel.h"
#include "volley/spring.h"

enum {
  VL_SPRING_LANES = 8
};

/* One component of each spring in a block. */
typedef struct vl_spring_row {
  double offset[VL_SPRING_LANES];
  double velocity[VL_SPRING_LANES];
} vl_spring_row;

/* The four members of vl_spring_step, for each spring in a block. */
typedef struct vl_spring_steps {
  double factors[4][VL_SPRING_LANES];
} vl_spring_steps;

/* Springs that are made together are mostly tuned alike, and then their steps need not be read. */
typedef struct vl_spring_block {
  vl_spring_step step;
  uint32_t steps_taken;
  bool is_alike; /* all its springs take `step` */
} vl_spring_block;

/* All zeros, but for `components` and `simd`, is empty. */
typedef struct vl_spring_pool {
  int components;
  vl_simd simd;
  uint32_t steps_due; /* wraps round */
  vl_array rows;      /* `components` for each block */
  vl_array steps;
  vl_array blocks;
  vl_array owners; /* of void *, one for each spring */
} vl_spring_pool;

/* Adds a spring at rest, at the index `owners.count`. False if memory ran out. */
bool vl_spring_pool_add(vl_world *world, vl_spring_pool *pool, void *owner);
/* The last spring takes the index. Returns its owner. */
void *vl_spring_pool_remove(vl_spring_pool *pool, uint32_t index);
void vl_spring_pool_free(vl_world *world, vl_spring_pool *pool);

vl_spring_state vl_spring_pool_state(const vl_spring_pool *pool, uint32_t index);
void vl_spring_pool_set_state(vl_spring_pool *pool, uint32_t index, vl_spring_state state);
void vl_spring_pool_set_step(vl_spring_pool *pool, uint32_t index, vl_spring_step step);

/* One step for every spring. */
void vl_spring_pool_advance(vl_spring_pool *pool);

typedef struct vl_spring_kernels {
  /* Brings the blocks from `first` up to `end` up to date. */
  void (*catch_up)(const vl_spring_pool *pool, size_t first, size_t end);
} vl_spring_kernels;

VL_DECLARE_KERNELS(vl_spring_kernels);

#endif
