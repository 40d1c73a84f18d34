#include "replay/checkpoints.h"

/* Seconds of ticks between two snapshots: at least this, and enough to dwarf the copying. */
static const double least_work = 0.008;
static const double work_for_each_byte = 5e-9;

static size_t memory_of(const vl_checkpoints *all) {
  size_t size = 0;
  for (int i = 0; i < all->count; i++) {
    size += all->points[i].snapshot.size;
  }
  return size;
}

/* Drops every other one, and keeps the oldest unless it is alone. */
static void thin(vl_checkpoints *all) {
  int kept = 0;
  for (int i = 0; i < all->count; i++) {
    if (all->count > 1 && i % 2 == 0) {
      all->points[kept++] = all->points[i];
    } else {
      vl_snapshot_free(&all->points[i].snapshot);
    }
  }
  all->count = kept;
  all->thinnings++;
}

void vl_checkpoints_offer(vl_checkpoints *all, const vl_game *game, const vl_cursor *at,
                          double seconds) {
  if (all->count > 0 && at->step <= all->points[all->count - 1].at.step) {
    return;
  }
  all->work += seconds;
  double due = vl_max(least_work, (double)all->last_size * work_for_each_byte);
  /* The first spares a seek the loading of the game. */
  bool is_first = all->count == 0 && all->last_size <= VL_CHECKPOINT_MEMORY;
  if (!is_first && all->work < ldexp(due, all->thinnings)) {
    return;
  }
  all->work = 0;
  vl_checkpoint *point = &all->points[all->count];
  *point = (vl_checkpoint){*at};
  if (vl_game_save(game, &point->snapshot)) {
    all->last_size = point->snapshot.size;
    all->count++;
  }
  while (all->count == VL_MOST_CHECKPOINTS || memory_of(all) > VL_CHECKPOINT_MEMORY) {
    thin(all);
  }
}

const vl_checkpoint *vl_checkpoints_find(const vl_checkpoints *all, uint64_t step) {
  int count = all->count;
  while (count > 0 && all->points[count - 1].at.step > step) {
    count--;
  }
  return count > 0 ? &all->points[count - 1] : NULL;
}

void vl_checkpoints_cut(vl_checkpoints *all, size_t offset) {
  while (all->count > 0 && all->points[all->count - 1].at.offset > offset) {
    vl_snapshot_free(&all->points[--all->count].snapshot);
  }
  all->thinnings = all->count > 0 ? all->thinnings : 0;
}
