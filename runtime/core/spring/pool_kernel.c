#include "spring/pool.h"

#include <string.h>

enum {
  WIDTH = VL_PATH_FLOATS / 2,
  MOST_COMPONENTS = 3
};

typedef double wide __attribute__((vector_size(WIDTH * sizeof(double))));
typedef int64_t wide_bits __attribute__((vector_size(WIDTH * sizeof(double))));

static inline wide load(const double *numbers) {
  wide loaded;
  memcpy(&loaded, numbers, sizeof loaded);
  return loaded;
}

/* A spring that has all but settled stops, before it reaches the denormals, on which CPUs crawl. */
static inline void store_unless_tiny(double *numbers, wide value) {
  wide size = (wide)((wide_bits)value & INT64_MAX);
  wide_bits kept = (wide_bits)value & (size > 1e-100);
  memcpy(numbers, &kept, sizeof kept);
}

/* The same sums as vl_spring_advance. The components go abreast, to hide each other's latency. */
static inline void advance_lanes(vl_spring_row *rows, int components, size_t lane,
                                 const wide factors[4], uint32_t count) {
  wide offsets[MOST_COMPONENTS];
  wide velocities[MOST_COMPONENTS];
  for (int i = 0; i < components; i++) {
    offsets[i] = load(rows[i].offset + lane);
    velocities[i] = load(rows[i].velocity + lane);
  }
  for (; count > 0; count--) {
    for (int i = 0; i < components; i++) {
      wide offset = offsets[i];
      offsets[i] = offset * factors[0] + velocities[i] * factors[1];
      velocities[i] = offset * factors[2] + velocities[i] * factors[3];
    }
  }
  for (int i = 0; i < components; i++) {
    store_unless_tiny(rows[i].offset + lane, offsets[i]);
    store_unless_tiny(rows[i].velocity + lane, velocities[i]);
  }
}

static inline void catch_up_block(const vl_spring_pool *pool, size_t index, int components) {
  vl_spring_block *block = (vl_spring_block *)pool->blocks.items + index;
  vl_spring_row *rows = (vl_spring_row *)pool->rows.items + index * components;
  const vl_spring_steps *own = (const vl_spring_steps *)pool->steps.items + index;
  const double shared[4] = {block->step.offset_from_offset, block->step.offset_from_velocity,
                            block->step.velocity_from_offset, block->step.velocity_from_velocity};
  for (size_t lane = 0; lane < VL_SPRING_LANES; lane += WIDTH) {
    wide factors[4];
    for (int i = 0; i < 4; i++) {
      factors[i] = block->is_alike ? shared[i] - (wide){0} : load(own->factors[i] + lane);
    }
    advance_lanes(rows, components, lane, factors, pool->steps_due - block->steps_taken);
  }
  block->steps_taken = pool->steps_due;
}

static void catch_up(const vl_spring_pool *shared_pool, size_t first, size_t end) {
  const vl_spring_pool pool = *shared_pool;
  for (size_t index = first; index < end; index++) {
    if (pool.components == 1) {
      catch_up_block(&pool, index, 1);
    } else {
      catch_up_block(&pool, index, MOST_COMPONENTS);
    }
  }
}

const vl_spring_kernels VL_KERNELS(vl_spring_kernels) = {catch_up};
