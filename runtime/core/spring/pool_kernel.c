#include "spring/pool.h"

/* Now and then, springs that have all but settled are stopped, before they reach the denormals, on
 * which some CPUs crawl. */
enum {
  STEPS_BETWEEN_STOPS = 16
};

static inline void stop_if_settled(vl_spring_row *row) {
  VL_EACH_LANE
  for (size_t lane = 0; lane < VL_SPRING_LANES; lane++) {
    row->offset[lane] = fabs(row->offset[lane]) > 1e-100 ? row->offset[lane] : 0;
    row->velocity[lane] = fabs(row->velocity[lane]) > 1e-100 ? row->velocity[lane] : 0;
  }
}

/* Each factor is an array of one number for all lanes if `stride` is 0, or one for each if 1. */
static inline void advance_row(vl_spring_row *restrict row, const double *const factors[4],
                               size_t stride) {
  VL_EACH_LANE
  for (size_t lane = 0; lane < VL_SPRING_LANES; lane++) {
    double offset = row->offset[lane];
    double velocity = row->velocity[lane];
    size_t at = lane * stride;
    row->offset[lane] = offset * factors[0][at] + velocity * factors[1][at];
    row->velocity[lane] = offset * factors[2][at] + velocity * factors[3][at];
  }
}

static inline void advance_block(const vl_spring_pool *pool, size_t index, size_t components) {
  const vl_spring_block *block = (const vl_spring_block *)pool->blocks.items + index;
  vl_spring_row *rows = (vl_spring_row *)pool->rows.items + index * components;
  if (block->is_alike) {
    const vl_spring_step step = block->step;
    const double *const shared[4] = {&step.offset_from_offset, &step.offset_from_velocity,
                                     &step.velocity_from_offset, &step.velocity_from_velocity};
    for (size_t i = 0; i < components; i++) {
      advance_row(&rows[i], shared, 0);
    }
    return;
  }
  const vl_spring_steps *steps = (const vl_spring_steps *)pool->steps.items + index;
  const double *const own[4] = {steps->factors[0], steps->factors[1], steps->factors[2],
                                steps->factors[3]};
  for (size_t i = 0; i < components; i++) {
    advance_row(&rows[i], own, 1);
  }
}

static void advance(const vl_spring_pool *shared_pool, uint64_t steps_taken) {
  const vl_spring_pool pool = *shared_pool;
  bool stops = steps_taken % STEPS_BETWEEN_STOPS == 0;
  for (size_t i = 0; i < pool.blocks.count; i++) {
    /* Going each way in turn starts with the springs that are still in the cache. */
    size_t index = steps_taken % 2 == 0 ? i : pool.blocks.count - 1 - i;
    if (pool.components == 3) {
      advance_block(&pool, index, 3);
    } else {
      advance_block(&pool, index, 1);
    }
    for (int row = 0; stops && row < pool.components; row++) {
      stop_if_settled((vl_spring_row *)pool.rows.items + index * pool.components + row);
    }
  }
}

const vl_spring_kernels VL_KERNELS(vl_spring_kernels) = {advance};
