/* Shots, the handles that `fire` returns, and buffers of positions. */
#include "kit/kit.h"
#include "systems.h"
#include "volley/gun_binding.h"

typedef struct fire_handle {
  const void *tag;
  vl_id gun_id;
  vl_gun *gun; /* valid while `gun_id` lives */
  vl_fire_id fire;
} fire_handle;

void vl_lua_push_fire(lua_State *L, vl_gun *gun, vl_fire_id fire) {
  if (fire.serial == 0) {
    lua_pushnil(L);
    return;
  }
  fire_handle *handle = vl_lua_new_tagged(L, VL_SLOT_FIRE, sizeof *handle, 0);
  *handle = (fire_handle){handle->tag, gun->id, gun, fire};
}

static int cancel(lua_State *L) {
  const fire_handle *handle = vl_lua_tagged(L, 1, VL_SLOT_FIRE, sizeof *handle);
  if (handle == NULL) {
    vl_lua_error(L, "call it with a colon, as handle:cancel()");
  }
  vl_world *world = vl_lua_world(L);
  if (vl_alive(world, handle->gun_id)) {
    vl_gun_cancel(world, handle->gun, handle->fire);
  }
  return 0;
}

/* Its user value is the block that `positions` points into. */
typedef struct buffer {
  const void *tag;
  vec3s *positions;
  size_t count;
  size_t capacity;
} buffer;

static int index_buffer(lua_State *L) {
  const buffer *self = lua_touserdata(L, 1);
  lua_Integer index = lua_type(L, 2) == LUA_TNUMBER ? lua_tointeger(L, 2) : 0;
  if (index < 1 || (size_t)index > self->count) {
    return 0;
  }
  vl_lua_push_vec3(L, vl_from_floats(self->positions[index - 1]));
  return 1;
}

static int length_of_buffer(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)((const buffer *)lua_touserdata(L, 1))->count);
  return 1;
}

static buffer *push_buffer(lua_State *L, int given) {
  if (lua_isnoneornil(L, given)) {
    buffer *made = vl_lua_new_tagged(L, VL_SLOT_BUFFER, sizeof *made, 1);
    *made = (buffer){made->tag};
    return made;
  }
  buffer *reused = vl_lua_tagged(L, given, VL_SLOT_BUFFER, sizeof *reused);
  if (reused == NULL) {
    vl_lua_error(L, "positions: into must be a buffer from an earlier call, not %s",
                 vl_lua_push_description(L, given));
  }
  lua_pushvalue(L, given);
  return reused;
}

/* An allocation may run a finalizer, which may fire this gun or destroy it. */
static size_t count_shots(lua_State *L, const vl_gun *gun) {
  (void)vl_lua_check_self(L, NULL);
  return (size_t)gun->in_flight;
}

int vl_lua_gun_positions(lua_State *L, vl_gun *gun) {
  buffer *into = push_buffer(L, 2);
  for (size_t count = count_shots(L, gun); into->capacity < count; count = count_shots(L, gun)) {
    size_t capacity = into->capacity > 0 ? count + count / 2 : count;
    vec3s *positions = lua_newuserdatauv(L, capacity * sizeof(vec3s), 0);
    lua_setiuservalue(L, -2, 1);
    *into = (buffer){into->tag, positions, 0, capacity};
  }
  into->count = (size_t)gun->in_flight;
  vl_gun_positions(vl_lua_world(L), gun, into->positions);
  return 1;
}

int vl_lua_gun_shots(lua_State *L, vl_gun *gun) {
  const vl_option list = {"", VL_LIST, .element = &(const vl_option){"", VL_OBJECT}};
  vl_id *handles = NULL;
  for (size_t room = 0, count = count_shots(L, gun); room < count; count = count_shots(L, gun)) {
    room = count;
    handles = lua_newuserdatauv(L, room * sizeof(vl_id), 0);
  }
  vl_list shots = {handles, (uint32_t)gun->in_flight};
  vl_lua_check(L, vl_gun_handles(vl_lua_world(L), gun, handles));
  vl_lua_push(L, &list, &shots);
  return 1;
}

static const vl_function fire_methods[] = {
    {"cancel", cancel, "", NULL, "Drops the shots that have not yet left."},
    {0},
};

static void push_metatable(lua_State *L, vl_slot slot, const char *name) {
  vl_lua_push_slot(L, slot);
  lua_pushstring(L, name);
  lua_setfield(L, -2, "__name");
  vl_lua_hide_metatable(L);
}

void vl_bind_shot(lua_State *L) {
  static const vl_class shot = {&vl_shot_type, .has_no_constructor = true};
  static const luaL_Reg buffer_metamethods[] = {
      {"__index", index_buffer}, {"__len", length_of_buffer}, {0}};
  vl_lua_add_class(L, &shot);
  push_metatable(L, VL_SLOT_BUFFER, "buffer");
  luaL_setfuncs(L, buffer_metamethods, 0);
  push_metatable(L, VL_SLOT_FIRE, "fire");
  lua_newtable(L);
  vl_lua_set_functions(L, "volley.Fire", fire_methods);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 2);
}
