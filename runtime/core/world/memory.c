#include <stdlib.h>
#include <string.h>

#include "world/internal.h"

static void *allocate_with_malloc(void *user, size_t size) {
  (void)user;
  return size % VL_CACHE_LINE == 0 ? aligned_alloc(VL_CACHE_LINE, size) : malloc(size);
}

static void release_with_free(void *user, void *block, size_t size) {
  (void)user;
  (void)size;
  free(block);
}

vl_allocator vl_default_allocator(void) {
  return (vl_allocator){allocate_with_malloc, release_with_free, NULL};
}

static size_t at_least_one(size_t size) {
  return size > 0 ? size : 1;
}

void *vl_allocate(vl_world *world, size_t size) {
  void *block = world->def.allocator.allocate(world->def.allocator.user, at_least_one(size));
  if (block == NULL) {
    vl_fail(world, "not enough memory");
  }
  return block;
}

void *vl_allocate_zeroed(vl_world *world, size_t size) {
  void *block = vl_allocate(world, size);
  return block != NULL ? memset(block, 0, size) : NULL;
}

void vl_free(vl_world *world, const void *block, size_t size) {
  if (block != NULL) {
    world->def.allocator.release(world->def.allocator.user, (void *)block, at_least_one(size));
  }
}

char *vl_copy_text(vl_world *world, const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = vl_allocate(world, size);
  return copy != NULL ? memcpy(copy, text, size) : NULL;
}

void vl_free_text(vl_world *world, const char *text) {
  if (text != NULL) {
    vl_free(world, text, strlen(text) + 1);
  }
}

bool vl_array_reserve(vl_world *world, vl_array *array, size_t capacity, size_t item_size) {
  if (capacity <= array->capacity) {
    return true;
  }
  if (capacity > UINT32_MAX / 2) {
    return vl_fail(world, "not enough memory");
  }
  size_t grown = (size_t)array->capacity + array->capacity / 2 + 4;
  capacity = grown > capacity ? grown : capacity;
  void *items = vl_allocate(world, capacity * item_size);
  if (items == NULL) {
    return false;
  }
  if (array->count > 0) {
    memcpy(items, array->items, array->count * item_size);
  }
  vl_free(world, array->items, array->capacity * item_size);
  array->items = items;
  array->capacity = (uint32_t)capacity;
  return true;
}

void vl_array_free(vl_world *world, vl_array *array, size_t item_size) {
  vl_free(world, array->items, array->capacity * item_size);
  *array = (vl_array){0};
}
