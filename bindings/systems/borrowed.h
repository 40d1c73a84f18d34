/* Some lists are the world's, and valid only until it is asked again. Pushing one may run a
 * finalizer that does ask again, so it is copied first:
 *
 *   do { list = ask(world); } while (!vl_lua_copy_list(L, &copy, &list, item_size)); */
#ifndef VOLLEY_BINDINGS_BORROWED_H
#define VOLLEY_BINDINGS_BORROWED_H

#include <string.h>

#include "volley/binding.h"

/* Set `room` to 0 at first. */
typedef struct vl_list_copy {
  size_t room;
  void *block;
  double small[1024];
} vl_list_copy;

/* Points the list at a copy. False if it had to push a larger block instead: then ask again. */
static inline bool vl_lua_copy_list(lua_State *L, vl_list_copy *copy, vl_list *list,
                                    size_t item_size) {
  size_t size = list->count * item_size;
  if (size > sizeof copy->small && size > copy->room) {
    luaL_checkstack(L, 8, NULL);
    copy->block = lua_newuserdatauv(L, size, 0);
    copy->room = size;
    return false;
  }
  if (size > 0) {
    list->items = memcpy(size > sizeof copy->small ? copy->block : copy->small, list->items, size);
  }
  return true;
}

#endif
