/* The one allocator of a world. All of a world's state lies in blocks that came from it, so whoever
 * supplies the allocator can snapshot and restore the world by copying those blocks. */
#ifndef VOLLEY_MEMORY_H
#define VOLLEY_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct vl_world vl_world;

/* Blocks of a multiple of this size are aligned to it; all others to 16 bytes. */
#define VL_CACHE_LINE 64

typedef struct vl_allocator {
  /* Returns NULL on failure. `size` is never 0. */
  void *(*allocate)(void *user, size_t size);
  void (*release)(void *user, void *block, size_t size);
  void *user;
} vl_allocator;

/* On malloc. */
vl_allocator vl_default_allocator(void);

/* A block that the caller owns until vl_free. NULL, with the world's error set, on failure. */
void *vl_allocate(vl_world *world, size_t size);
void *vl_allocate_zeroed(vl_world *world, size_t size);
/* `size` is the size that was asked for. NULL is ignored. */
void vl_free(vl_world *world, const void *block, size_t size);

/* A copy that the caller owns until vl_free_text; NULL on failure. */
char *vl_copy_text(vl_world *world, const char *text);
void vl_free_text(vl_world *world, const char *text);

/* A growing array of items of one size. All zeros is empty. Growth moves the items. */
typedef struct vl_array {
  void *items;
  uint32_t count;
  uint32_t capacity;
} vl_array;

/* Makes room for `capacity` items in all. On failure the array is as it was. */
bool vl_array_reserve(vl_world *world, vl_array *array, size_t capacity, size_t item_size);

/* Adds one item, not initialised, and returns it; NULL on failure. */
static inline void *vl_array_push(vl_world *world, vl_array *array, size_t item_size) {
  if (array->count == array->capacity &&
      !vl_array_reserve(world, array, (size_t)array->count + 1, item_size)) {
    return NULL;
  }
  return (char *)array->items + item_size * array->count++;
}

/* Leaves the array empty. */
void vl_array_free(vl_world *world, vl_array *array, size_t item_size);

/* Starts bringing that many bytes into the cache. Call it straight from the function that does the
 * work: GCC drops a call to one that does nothing but this. */
__attribute__((always_inline)) static inline void vl_warm_cache(const void *start, size_t size) {
  for (size_t at = 0; at < size; at += VL_CACHE_LINE) {
    __builtin_prefetch((const char *)start + at);
  }
}

#endif
