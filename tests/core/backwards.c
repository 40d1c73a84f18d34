#include "backwards.h"

static void run(void *calls, void (*job)(void *work, uint32_t index), void *work, uint32_t count) {
  ++*(int *)calls;
  while (count > 0) {
    job(work, --count);
  }
}

vl_workers backwards_workers(int *calls) {
  return (vl_workers){run, calls};
}
