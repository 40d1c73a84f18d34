/* The methods that all objects have, and those that all objects in space have. */
#include "kit/kit.h"

int vl_lua_destroy(lua_State *L) {
  const vl_proxy *proxy = vl_lua_to_proxy(L, 1);
  vl_destroy(vl_lua_world(L), proxy != NULL ? proxy->id : vl_lua_check_self(L, NULL));
  return 0;
}

static int look_at(lua_State *L) {
  vl_id self = vl_lua_check_self(L, NULL);
  vl_lua_check(L, vl_look_at(vl_lua_world(L), self, vl_lua_check_place(L, 2, "point").point));
  vl_lua_note_assignment(L, 1, "rotation");
  return 0;
}

static int teleport(lua_State *L) {
  vl_id self = vl_lua_check_self(L, NULL);
  vl_lua_check(L, vl_teleport(vl_lua_world(L), self, vl_lua_check_vec3(L, 2, "position")));
  vl_lua_note_assignment(L, 1, "position");
  return 0;
}

const vl_function vl_object_methods[] = {
    {"destroy", vl_lua_destroy, "", NULL,
     "Destroys it, its children and what it owns. Doing so again does nothing."},
    {0},
};

const vl_function vl_space_methods[] = {
    {"look_at", look_at, "point: volley.Place", NULL,
     "Turns it, upright, to face a point in the world or an object."},
    {"teleport", teleport, "position: volley.Vector", NULL,
     "Sets `position` with no motion on the way."},
    {0},
};
