/* Walks the parts of a value that has them: a group's members, or a list's or tuple's elements. */
#ifndef VOLLEY_CORE_OPTION_PARTS_H
#define VOLLEY_CORE_OPTION_PARTS_H

#include "volley/option.h"

typedef struct vl_parts {
  const vl_option *option; /* of the present part */
  char *value;
  uint32_t index; /* from 1 */

  const vl_option *whole;
  char *base;
  uint32_t count;
  size_t stride;
} vl_parts;

static inline vl_parts vl_parts_of(const vl_option *option, const void *value) {
  vl_parts parts = {.whole = option, .base = (char *)value};
  if (option->kind == VL_LIST) {
    parts.base = (char *)((const vl_list *)value)->items;
    parts.count = ((const vl_list *)value)->count;
  } else if (option->kind == VL_TUPLE) {
    parts.count = option->length;
  }
  parts.stride = parts.count > 0 ? vl_value_size(option->element) : 0;
  return parts;
}

static inline bool vl_parts_next(vl_parts *parts) {
  if (parts->whole->kind != VL_GROUP && parts->whole->kind != VL_INCLUDE) {
    if (parts->index == parts->count) {
      return false;
    }
    parts->option = parts->whole->element;
    parts->value = parts->base + parts->stride * parts->index++;
    return true;
  }
  do {
    parts->option = &parts->whole->members[parts->index++];
  } while ((parts->option->flags & VL_READ_ONLY) != 0);
  parts->value = parts->base + parts->option->offset;
  return parts->option->name != NULL;
}

static inline bool vl_has_parts(const vl_option *option) {
  return option->kind >= VL_LIST;
}

#endif
