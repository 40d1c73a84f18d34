/* Lua values into C, as a row describes them. This checks the forms; the core checks the numbers.
 * As there, a failure starts as " must be ..." and gains its path on the way out. */
#ifndef VOLLEY_BINDINGS_READER_H
#define VOLLEY_BINDINGS_READER_H

#include "kit/kit.h"

typedef struct vl_reader {
  lua_State *L;
  vl_world *world;
  int anchors; /* a stack slot: nil, or a table of what the result points into */
  int root;    /* the whole value, which the caller keeps alive */
} vl_reader;

/* Each reads over what `value` holds, which is its default, and may leave values on the stack. */
bool vl_read_value(const vl_reader *in, int index, const vl_option *option, void *value);
bool vl_read_list(const vl_reader *in, int index, const vl_option *option, vl_list *list);
bool vl_read_elements(const vl_reader *in, int index, const vl_option *element, vl_list list);
bool vl_read_group(const vl_reader *in, int index, const vl_option *option, void *value);
bool vl_read_members(const vl_reader *in, int index, const vl_option *option, void *value,
                     bool is_def);

/* Fails, saying what the row allows and what was found. */
bool vl_read_refuse(const vl_reader *in, int index, const vl_option *option);
/* Pops a value, and keeps it alive. */
void vl_read_anchor(const vl_reader *in);

#endif
