#include "collision/sort.h"

#include <string.h>

typedef struct heap {
  char *items;
  size_t item_size;
  vl_precedes precedes;
  const void *user;
} heap;

static char *item_at(const heap *all, size_t index) {
  return all->items + index * all->item_size;
}

static void swap(const heap *all, size_t a, size_t b) {
  char kept[64];
  memcpy(kept, item_at(all, a), all->item_size);
  memcpy(item_at(all, a), item_at(all, b), all->item_size);
  memcpy(item_at(all, b), kept, all->item_size);
}

static void sink(const heap *all, size_t parent, size_t count) {
  for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * parent + 1) {
    if (child + 1 < count &&
        all->precedes(all->user, item_at(all, child), item_at(all, child + 1))) {
      child++;
    }
    if (!all->precedes(all->user, item_at(all, parent), item_at(all, child))) {
      return;
    }
    swap(all, parent, child);
  }
}

void vl_sort(const vl_array *array, size_t item_size, vl_precedes precedes, const void *user) {
  heap all = {array->items, item_size, precedes, user};
  for (size_t parent = array->count / 2; parent > 0; parent--) {
    sink(&all, parent - 1, array->count);
  }
  for (size_t count = array->count; count > 1; count--) {
    swap(&all, 0, count - 1);
    sink(&all, 0, count - 1);
  }
}
