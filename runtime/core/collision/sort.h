/* Heapsort. Unlike qsort it never allocates. No two items may compare equal. */
#ifndef VOLLEY_CORE_SORT_H
#define VOLLEY_CORE_SORT_H

#include "volley/memory.h"

typedef bool (*vl_precedes)(const void *user, const void *a, const void *b);

/* Items are at most 64 bytes. */
void vl_sort(const vl_array *array, size_t item_size, vl_precedes precedes, const void *user);

#endif
