#include "spring/pool.h"

/* A settling spring stops here, before it reaches the denormals, on which some CPUs crawl. */
static inline double unless_tiny(double x) {
  return fabs(x) > 1e-100 ? x : 0;
}

/* Each factor is an array of one number for all lanes if `stride` is 0, or one for each if 1. */
static inline void advance_row(vl_spring_row *restrict row, const double *const factors[4],
                               size_t stride) {
  VL_EACH_LANE
  for (size_t lane = 0; lane < VL_SPRING_LANES; lane++) {
    double offset = row->offset[lane];
    double velocity = row->velocity[lane];
    size_t at = lane * stride;
    row->offset[lane] = unless_tiny(offset * factors[0][at] + velocity * factors[1][at]);
    row->velocity[lane] = unless_tiny(offset * factors[2][at] + velocity * factors[3][at]);
  }
}

static void advance(vl_spring_pool *pool) {
  const vl_spring_block *blocks = pool->blocks.items;
  const vl_spring_steps *steps = pool->steps.items;
  vl_spring_row *row = pool->rows.items;
  for (uint32_t block = 0; block < pool->blocks.count; block++) {
    const vl_spring_row *end = row + pool->components;
    if (blocks[block].is_alike) {
      const vl_spring_step step = blocks[block].step;
      const double *const shared[4] = {&step.offset_from_offset, &step.offset_from_velocity,
                                       &step.velocity_from_offset, &step.velocity_from_velocity};
      for (; row < end; row++) {
        advance_row(row, shared, 0);
      }
    } else {
      const double(*own)[VL_SPRING_LANES] = steps[block].factors;
      for (; row < end; row++) {
        advance_row(row, (const double *const[]){own[0], own[1], own[2], own[3]}, 1);
      }
    }
  }
}

const vl_spring_kernels VL_KERNELS(vl_spring_kernels) = {advance};
