#include "cannon/batch.h"

#include <string.h>

static size_t block_size(const vl_batch *batch) {
  size_t pierced = VL_BLOCK_SHELLS * sizeof(vl_id[VL_PIERCE_MEMORY]);
  return sizeof(vl_shell_block) + (batch->rules.pierce > 0 ? pierced : 0);
}

vl_batch *vl_batch_create(vl_world *world, const vl_shell_rules *rules) {
  vl_batch *batch = vl_allocate_zeroed(world, sizeof *batch);
  if (batch == NULL) {
    return NULL;
  }
  batch->rules = *rules;
  if (!vl_value_own(world, &vl_filter_option, &batch->rules.filter)) {
    vl_free(world, batch, sizeof *batch);
    return NULL;
  }
  return batch;
}

void vl_batch_free(vl_world *world, vl_batch *batch) {
  for (uint32_t i = 0; i < batch->pages.count; i++) {
    vl_free(world, ((vl_shell_page *)batch->pages.items)[i].block, block_size(batch));
  }
  vl_array_free(world, &batch->pages, sizeof(vl_shell_page));
  vl_value_free(world, &vl_filter_option, &batch->rules.filter);
  vl_free(world, batch, sizeof *batch);
}

bool vl_batch_reserve(vl_world *world, vl_batch *batch, uint32_t more) {
  size_t pages = ((size_t)batch->count + more + VL_BLOCK_SHELLS - 1) / VL_BLOCK_SHELLS;
  if (!vl_array_reserve(world, &batch->pages, pages, sizeof(vl_shell_page))) {
    return false;
  }
  while (batch->pages.count < pages) {
    vl_shell_block *block = vl_allocate_zeroed(world, block_size(batch));
    if (block == NULL) {
      return false;
    }
    ((vl_shell_page *)batch->pages.items)[batch->pages.count++] = (vl_shell_page){block, INFINITY};
  }
  return true;
}

static void set_gait(vl_shell_page *page, uint32_t lane, vl_gait gait) {
  uint64_t others = ~(1ULL << lane);
  page->grounded = (page->grounded & others) | (uint64_t)(gait != VL_FLYING) << lane;
  page->resting = (page->resting & others) | (uint64_t)(gait == VL_RESTING) << lane;
}

void vl_batch_store(vl_batch *batch, uint32_t slot, const vl_shell *shell) {
  vl_shell_page *page = vl_batch_page(batch, slot);
  vl_shell_block *block = page->block;
  uint32_t lane = slot % VL_BLOCK_SHELLS;
  block->position[0][lane] = shell->position.x;
  block->position[1][lane] = shell->position.y;
  block->position[2][lane] = shell->position.z;
  block->velocity[0][lane] = shell->velocity.x;
  block->velocity[1][lane] = shell->velocity.y;
  block->velocity[2][lane] = shell->velocity.z;
  block->start[lane] = shell->start;
  block->span[lane] = shell->span;
  block->notes[lane] = shell->notes;
  page->wake = vl_min(page->wake, shell->start + shell->span);
  set_gait(page, lane, shell->notes.gait);
  if (batch->rules.pierce > 0 && shell->pierced == NULL) {
    memset(block->pierced[lane], 0, sizeof block->pierced[lane]);
  } else if (batch->rules.pierce > 0) {
    memmove(block->pierced[lane], shell->pierced, sizeof block->pierced[lane]);
  }
}

void vl_batch_pop(vl_batch *batch) {
  batch->count--;
  set_gait(vl_batch_page(batch, batch->count), batch->count % VL_BLOCK_SHELLS, VL_FLYING);
}
