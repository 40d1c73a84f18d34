#include "world/internal.h"

typedef struct shared_job {
  void (*job)(void *user, vl_share share);
  void *user;
  uint64_t items;
  uint32_t shares;
} shared_job;

static void do_share(void *work, uint32_t index) {
  const shared_job *whole = work;
  whole->job(whole->user, (vl_share){index, (uint32_t)(whole->items * index / whole->shares),
                                     (uint32_t)(whole->items * (index + 1) / whole->shares)});
}

uint32_t vl_share_out(const vl_world *world, uint32_t count, uint32_t fewest,
                      void (*job)(void *user, vl_share share), void *user) {
  const vl_workers *workers = &world->def.workers;
  if (workers->run == NULL || count / 2 < fewest) {
    job(user, (vl_share){0, 0, count});
    return 1;
  }
  uint32_t shares = count / fewest < VL_MAX_SHARES ? count / fewest : VL_MAX_SHARES;
  workers->run(workers->user, do_share, &(shared_job){job, user, count, shares}, shares);
  return shares;
}
