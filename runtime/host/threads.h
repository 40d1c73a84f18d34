/* Workers for a world, from OpenMP. */
#ifndef VOLLEY_HOST_THREADS_H
#define VOLLEY_HOST_THREADS_H

#include "volley/workers.h"

/* `count` includes the thread that ticks the world. The others start when first needed. */
vl_workers vl_threads(unsigned count);

#endif
