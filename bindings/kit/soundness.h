/* The slips in a type's tables that would otherwise corrupt memory. */
#ifndef VOLLEY_BINDINGS_SOUNDNESS_H
#define VOLLEY_BINDINGS_SOUNDNESS_H

#include "volley/binding.h"

/* Raises an error that names the first of them. */
void vl_lua_check_type(lua_State *L, const vl_type *type);

#endif
