/* volley.state, and the hash of all that it reaches. */
#include "kit/kit.h"
#include "volley/hash.h"

static int merge_defaults(lua_State *L) {
  lua_settop(L, 2);
  if (lua_isnil(L, 2)) {
    lua_pop(L, 1);
    return 1;
  }
  if (!lua_istable(L, 2)) {
    vl_lua_error(L, "state: the defaults must be a table, not %s", vl_lua_push_description(L, 2));
  }
  if (vl_lua_push_hook(L, "state")) {
    lua_pushvalue(L, 2);
    lua_call(L, 1, 0);
  } else {
    for (lua_pushnil(L); lua_next(L, 2) != 0; lua_settop(L, 3)) {
      lua_pushvalue(L, 3);
      if (lua_rawget(L, 1) == LUA_TNIL) {
        lua_pushvalue(L, 3);
        lua_pushvalue(L, 4);
        lua_rawset(L, 1);
      }
    }
  }
  lua_settop(L, 1);
  return 1;
}

void vl_lua_open_state(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__call", merge_defaults}, {0}};
  vl_lua_push_slot(L, VL_SLOT_VOLLEY);
  vl_lua_push_slot(L, VL_SLOT_STATE);
  luaL_newlib(L, metamethods);
  vl_lua_hide_metatable(L);
  lua_setmetatable(L, -2);
  lua_setfield(L, -2, "state");
  lua_pop(L, 1);
}

/* Of any value but a table's contents. Functions all hash alike: they are code. */
static uint64_t shallow_hash(lua_State *L, int index) {
  uint64_t hash = (uint64_t)lua_type(L, index);
  const vl_lua_vec3 *vector = vl_lua_tagged(L, index, VL_SLOT_VEC3, sizeof *vector);
  const vl_lua_quat *quat = vl_lua_tagged(L, index, VL_SLOT_QUAT, sizeof *quat);
  if (lua_isinteger(L, index)) {
    vl_hash_integer(&hash, (uint64_t)lua_tointeger(L, index));
  } else if (lua_type(L, index) == LUA_TNUMBER) {
    vl_hash_number(&hash, lua_tonumber(L, index));
  } else if (lua_type(L, index) == LUA_TSTRING) {
    vl_hash_bytes(&hash, lua_tostring(L, index), lua_rawlen(L, index));
  } else if (vector != NULL) {
    vl_hash_vec3(&hash, vector->value);
  } else if (quat != NULL) {
    vl_hash_quat(&hash, quat->value);
  } else {
    vl_hash_integer(&hash,
                    vl_id_bits(vl_lua_to_object(L, index)) + (uint64_t)lua_toboolean(L, index));
  }
  return hash;
}

/* The walk goes out from the state a ring at a time. Each table is labelled with the sum of the
 * ways that first reach it, and every entry adds its hash under that label. Sums ignore the order
 * of keys, and rings make cycles and any depth harmless. These are stack slots: */
enum {
  finished = 1,
  ring,
  next_ring,
  table,
  label,
  key,
  value
};

static uint64_t label_in(lua_State *L, int set, int index) {
  lua_pushvalue(L, index);
  lua_rawget(L, set);
  uint64_t found = (uint64_t)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return found;
}

static void set_label(lua_State *L, int set, int index, uint64_t sum) {
  lua_pushvalue(L, index);
  lua_pushinteger(L, (lua_Integer)sum);
  lua_rawset(L, set);
}

/* Returns the label of a table in this ring or an earlier one. Any other joins the next ring. */
static uint64_t reach(lua_State *L, int index, uint64_t way) {
  if (!lua_istable(L, index)) {
    return 0;
  }
  uint64_t known = label_in(L, finished, index);
  if (known == 0) {
    set_label(L, next_ring, index, label_in(L, next_ring, index) + way);
  }
  return known;
}

static uint64_t hash_entries(lua_State *L) {
  uint64_t sum = 0;
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1)) {
    uint64_t entry = (uint64_t)lua_tointeger(L, label);
    vl_hash_integer(&entry, shallow_hash(L, key));
    vl_hash_integer(&entry, shallow_hash(L, value));
    uint64_t way = entry;
    vl_hash_integer(&entry, reach(L, key, vl_scramble(way)));
    vl_hash_integer(&entry, reach(L, value, way));
    sum += entry;
  }
  return sum;
}

static int hash_state(lua_State *L) {
  uint64_t sum = 0;
  lua_newtable(L);
  lua_newtable(L);
  vl_lua_push_slot(L, VL_SLOT_STATE);
  lua_pushinteger(L, 1);
  lua_rawset(L, ring);
  for (bool has_more = true; has_more; lua_replace(L, ring)) {
    has_more = false;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, ring) != 0; lua_pop(L, 1)) {
      set_label(L, finished, table, (uint64_t)lua_tointeger(L, label) | 1U);
    }
    for (lua_pushnil(L); lua_next(L, ring) != 0; lua_pop(L, 1)) {
      sum += hash_entries(L);
      has_more = true;
    }
  }
  lua_pushinteger(L, (lua_Integer)sum);
  return 1;
}

uint64_t vl_lua_hash(lua_State *L) {
  const vl_context *context = vl_lua_context(L);
  uint64_t hash = vl_world_hash(context->world);
  vl_hash_integer(&hash, context->play_random.key + context->play_random.drawn);
  lua_pushcfunction(L, hash_state);
  lua_call(L, 0, 1);
  vl_hash_integer(&hash, (uint64_t)lua_tointeger(L, -1));
  lua_pop(L, 1);
  return hash;
}
