#ifndef VOLLEY_TESTS_BACKWARDS_H
#define VOLLEY_TESTS_BACKWARDS_H

#include "volley/workers.h"

/* Workers may take their shares in any order, so these take them backwards. They count each time
 * that they are called on. */
vl_workers backwards_workers(int *calls);

#endif
