/* Calls inside Lua that no API reaches. Lua is linked statically, and the linker's --wrap sends its
 * calls of NAME to __wrap_NAME; __real_NAME is the original. */
#ifndef VOLLEY_HOST_INTERPOSE_H
#define VOLLEY_HOST_INTERPOSE_H

#include <lua.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */

/* `^` gives the same bits on every CPU. */
double __wrap_pow(double base, double exponent);

/* The watchdog follows the running coroutine. */
int __wrap_lua_resume(lua_State *L, lua_State *from, int argument_count, int *result_count);
int __real_lua_resume(lua_State *L, lua_State *from, int argument_count, int *result_count);
int __wrap_lua_resetthread(lua_State *L);
int __real_lua_resetthread(lua_State *L);

/* `tostring` and "%p" show the same number in every run, and no address. */
const void *__wrap_lua_topointer(lua_State *L, int index);
const void *__real_lua_topointer(lua_State *L, int index);

/* NOLINTEND(bugprone-reserved-identifier) */

#endif
