/* The methods that every kind of gun has. A gun's binding passes its own vl_gun to each. */
#ifndef VOLLEY_GUN_BINDING_H
#define VOLLEY_GUN_BINDING_H

#include "volley/binding.h"
#include "volley/shot.h"

/* Pushes what `fire` returns: a handle with `:cancel()`, or nil for a serial of 0. */
void vl_lua_push_fire(lua_State *L, vl_gun *gun, vl_fire_id fire);

/* Each does the whole method, and returns its number of results. */
int vl_lua_gun_positions(lua_State *L, vl_gun *gun); /* "into?: volley.Buffer" to "volley.Buffer" */
int vl_lua_gun_shots(lua_State *L, vl_gun *gun);     /* to "volley.shot[]" */

#endif
