#include "threads.h"

static void run(void *threads, void (*job)(void *work, uint32_t index), void *work,
                uint32_t count) {
#pragma omp parallel for schedule(dynamic) num_threads((int)(uintptr_t)threads)
  for (uint32_t i = 0; i < count; i++) {
    job(work, i);
  }
}

vl_workers vl_threads(unsigned count) {
  return (vl_workers){count > 1 ? run : NULL, (void *)(uintptr_t)count};
}
