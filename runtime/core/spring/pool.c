#include "spring/pool.h"

#include <string.h>

enum {
  TICKS_A_ROUND = 4
};

static bool reserve(vl_world *world, vl_array *array, size_t count, size_t item_size) {
  return count <= array->capacity || vl_array_reserve(world, array, 2 * count, item_size);
}

static void set_block_count(vl_spring_pool *pool, uint32_t count) {
  pool->blocks.count = count;
  pool->steps.count = count;
  pool->rows.count = count * pool->components;
}

static bool add_block(vl_world *world, vl_spring_pool *pool) {
  size_t count = pool->blocks.count + 1;
  if (!reserve(world, &pool->rows, count * pool->components, sizeof(vl_spring_row)) ||
      !reserve(world, &pool->steps, count, sizeof(vl_spring_steps)) ||
      !reserve(world, &pool->blocks, count, sizeof(vl_spring_block)) ||
      !reserve(world, &pool->owners, count * VL_SPRING_LANES, sizeof(void *))) {
    return false;
  }
  size_t block = pool->blocks.count;
  set_block_count(pool, (uint32_t)count);
  memset((vl_spring_row *)pool->rows.items + block * pool->components, 0,
         pool->components * sizeof(vl_spring_row));
  ((vl_spring_steps *)pool->steps.items)[block] = (vl_spring_steps){0};
  ((vl_spring_block *)pool->blocks.items)[block] =
      (vl_spring_block){.steps_taken = pool->steps_due, .is_alike = true};
  return true;
}

bool vl_spring_pool_add(vl_world *world, vl_spring_pool *pool, void *owner) {
  if (pool->owners.count % VL_SPRING_LANES == 0 && !add_block(world, pool)) {
    return false;
  }
  ((void **)pool->owners.items)[pool->owners.count++] = owner;
  return true;
}

static vl_spring_step step_at(const vl_spring_pool *pool, uint32_t index) {
  const vl_spring_steps *steps = (vl_spring_steps *)pool->steps.items + index / VL_SPRING_LANES;
  uint32_t lane = index % VL_SPRING_LANES;
  return (vl_spring_step){steps->factors[0][lane], steps->factors[1][lane], steps->factors[2][lane],
                          steps->factors[3][lane]};
}

void *vl_spring_pool_remove(vl_spring_pool *pool, uint32_t index) {
  void **owners = pool->owners.items;
  uint32_t last = pool->owners.count - 1;
  owners[index] = owners[last];
  vl_spring_pool_set_state(pool, index, vl_spring_pool_state(pool, last));
  vl_spring_pool_set_step(pool, index, step_at(pool, last));
  vl_spring_pool_set_state(pool, last, (vl_spring_state){0});
  pool->owners.count = last;
  set_block_count(pool, (last + VL_SPRING_LANES - 1) / VL_SPRING_LANES);
  return owners[index];
}

void vl_spring_pool_free(vl_world *world, vl_spring_pool *pool) {
  vl_array_free(world, &pool->rows, sizeof(vl_spring_row));
  vl_array_free(world, &pool->steps, sizeof(vl_spring_steps));
  vl_array_free(world, &pool->blocks, sizeof(vl_spring_block));
  vl_array_free(world, &pool->owners, sizeof(void *));
}

static vl_spring_row *rows_of(const vl_spring_pool *pool, uint32_t index) {
  return (vl_spring_row *)pool->rows.items + (size_t)(index / VL_SPRING_LANES) * pool->components;
}

static vl_spring_block *block_of(const vl_spring_pool *pool, uint32_t index) {
  return (vl_spring_block *)pool->blocks.items + index / VL_SPRING_LANES;
}

static void catch_up(vl_spring_pool *pool, size_t first, size_t end) {
  if (first < end) {
    VL_PICK_KERNELS(vl_spring_kernels, pool->simd)->catch_up(pool, first, end);
  }
}

static void prepare_to_write(vl_spring_pool *pool, uint32_t index) {
  size_t block = index / VL_SPRING_LANES;
  catch_up(pool, block, block + (block_of(pool, index)->steps_taken != pool->steps_due));
}

void vl_spring_pool_advance(vl_spring_pool *pool) {
  size_t turn = pool->steps_due++ % TICKS_A_ROUND;
  size_t count = pool->blocks.count;
  catch_up(pool, count * turn / TICKS_A_ROUND, count * (turn + 1) / TICKS_A_ROUND);
}

vl_spring_state vl_spring_pool_state(const vl_spring_pool *pool, uint32_t index) {
  const vl_spring_row *rows = rows_of(pool, index);
  uint32_t lane = index % VL_SPRING_LANES;
  vl_spring_state state = {{rows[0].offset[lane]}, {rows[0].velocity[lane]}};
  if (pool->components > 1) {
    state.offset = vl_v3(state.offset.x, rows[1].offset[lane], rows[2].offset[lane]);
    state.velocity = vl_v3(state.velocity.x, rows[1].velocity[lane], rows[2].velocity[lane]);
  }
  const vl_spring_block *block = block_of(pool, index);
  for (uint32_t taken = block->steps_taken; taken != pool->steps_due; taken++) {
    state = vl_spring_advance(state, block->is_alike ? block->step : step_at(pool, index));
  }
  return state;
}

void vl_spring_pool_set_state(vl_spring_pool *pool, uint32_t index, vl_spring_state state) {
  const double offset[3] = {state.offset.x, state.offset.y, state.offset.z};
  const double velocity[3] = {state.velocity.x, state.velocity.y, state.velocity.z};
  vl_spring_row *rows = rows_of(pool, index);
  prepare_to_write(pool, index);
  for (int i = 0; i < (pool->components == 1 ? 1 : 3); i++) {
    rows[i].offset[index % VL_SPRING_LANES] = offset[i];
    rows[i].velocity[index % VL_SPRING_LANES] = velocity[i];
  }
}

void vl_spring_pool_set_step(vl_spring_pool *pool, uint32_t index, vl_spring_step step) {
  const double factors[4] = {step.offset_from_offset, step.offset_from_velocity,
                             step.velocity_from_offset, step.velocity_from_velocity};
  uint32_t first = index - index % VL_SPRING_LANES;
  uint32_t used = pool->owners.count - first;
  vl_spring_steps *steps = (vl_spring_steps *)pool->steps.items + index / VL_SPRING_LANES;
  bool is_alike = true;
  prepare_to_write(pool, index);
  for (int i = 0; i < 4; i++) {
    steps->factors[i][index - first] = factors[i];
    for (uint32_t lane = 0; is_alike && lane < used && lane < VL_SPRING_LANES; lane++) {
      is_alike = steps->factors[i][lane] == factors[i];
    }
  }
  *block_of(pool, index) = (vl_spring_block){step, pool->steps_due, is_alike};
}
