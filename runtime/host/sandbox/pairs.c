/* Lua's own order of keys depends on addresses, a random seed and the timing of collections. */
#include <stdlib.h>
#include <string.h>

#include "sandbox/sandbox.h"

typedef enum key_rank {
  rank_number,
  rank_string,
  rank_boolean,
  rank_object,
} key_rank;

typedef struct sort_key {
  key_rank rank;
  int position; /* in the unsorted list */
  union {
    long double number; /* holds any integer or float exactly */
    struct {
      const char *bytes;
      size_t length;
    } text;
    uint64_t birth;
  } as;
} sort_key;

static sort_key key_at(lua_State *L, int index) {
  sort_key key = {rank_object};
  switch (lua_type(L, index)) {
  case LUA_TNUMBER:
    key.rank = rank_number;
    key.as.number =
        lua_isinteger(L, index) ? (long double)lua_tointeger(L, index) : lua_tonumber(L, index);
    break;
  case LUA_TSTRING:
    key.rank = rank_string;
    key.as.text.bytes = lua_tolstring(L, index, &key.as.text.length);
    break;
  case LUA_TBOOLEAN:
    key.rank = rank_boolean;
    key.as.birth = (uint64_t)lua_toboolean(L, index);
    break;
  default:
    key.as.birth = vl_vm_birth_of(L, index);
    if (key.as.birth == 0) {
      /* A bare C function, such as the one that `ipairs` returns: in the order of the program. */
      key.as.birth = (uint64_t)INT64_MAX + (uintptr_t)lua_tocfunction(L, index);
    }
  }
  return key;
}

static inline int compare_keys(const void *first, const void *second) {
  const sort_key *a = first;
  const sort_key *b = second;
  if (a->rank != b->rank) {
    return a->rank < b->rank ? -1 : 1;
  }
  if (a->rank == rank_number) {
    return (a->as.number > b->as.number) - (a->as.number < b->as.number);
  }
  if (a->rank != rank_string) {
    return (a->as.birth > b->as.birth) - (a->as.birth < b->as.birth);
  }
  size_t shorter = a->as.text.length < b->as.text.length ? a->as.text.length : b->as.text.length;
  int order = memcmp(a->as.text.bytes, b->as.text.bytes, shorter);
  return order != 0 ? order : (a->as.text.length > shorter) - (b->as.text.length > shorter);
}

/* The number of keys, and whether they are just 1 to that number. */
static lua_Integer count_keys(lua_State *L, int table, bool *is_sequence) {
  lua_Integer count = 0;
  lua_Integer length = (lua_Integer)lua_rawlen(L, table);
  *is_sequence = true;
  for (lua_pushnil(L); lua_next(L, table) != 0; lua_pop(L, 1), count++) {
    *is_sequence = *is_sequence && lua_isinteger(L, -2) &&
                   (lua_Unsigned)lua_tointeger(L, -2) - 1 < (lua_Unsigned)length;
  }
  *is_sequence = *is_sequence && count == length;
  return count;
}

/* Moves each key to its sorted place by following the cycles of the permutation. */
static void arrange(lua_State *L, int list, sort_key *keys, int count) {
  for (int start = 0; start < count; start++) {
    if (keys[start].position == start) {
      continue;
    }
    lua_rawgeti(L, list, start + 1);
    int at = start;
    while (keys[at].position != start) {
      int from = keys[at].position;
      lua_rawgeti(L, list, from + 1);
      lua_rawseti(L, list, at + 1);
      keys[at].position = at;
      at = from;
    }
    lua_rawseti(L, list, at + 1);
    keys[at].position = at;
  }
}

static void push_sorted_keys(lua_State *L, int table, lua_Integer room) {
  enum {
    few = 32
  };
  sort_key local_keys[few];
  lua_createtable(L, (int)room, 0);
  int list = lua_gettop(L);
  sort_key *keys = local_keys;
  if (room > few) {
    /* A userdata is aligned to only 8 bytes. */
    char *block = lua_newuserdatauv(L, ((size_t)room + 1) * sizeof *keys, 0);
    keys = (sort_key *)(block + (-(uintptr_t)block & (_Alignof(sort_key) - 1)));
  }
  int count = 0;
  for (lua_pushnil(L); count < room && lua_next(L, table) != 0; count++) {
    keys[count] = key_at(L, -2);
    keys[count].position = count;
    lua_copy(L, -2, -1);
    lua_rawseti(L, list, count + 1);
  }
  qsort(keys, (size_t)count, sizeof *keys, compare_keys);
  arrange(L, list, keys, count);
  lua_settop(L, list);
}

/* Returns the first entry of the table at index 1 whose key is in `list` after `*position`, and
 * moves the position there. */
static int next_listed(lua_State *L, int list, lua_Integer *position) {
  while (lua_rawgeti(L, list, ++*position) != LUA_TNIL) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, 1) != LUA_TNIL) {
      return 2;
    }
    lua_pop(L, 2);
  }
  return 1;
}

static int first_entry(lua_State *L) {
  enum {
    best = 2,
    key
  };
  lua_settop(L, 1);
  lua_pushnil(L);
  sort_key least = {0};
  for (lua_pushnil(L); lua_next(L, 1) != 0; lua_pop(L, 1)) {
    sort_key candidate = key_at(L, key);
    if (lua_isnil(L, best) || compare_keys(&candidate, &least) < 0) {
      least = candidate;
      lua_copy(L, key, best);
    }
  }
  lua_pushvalue(L, best);
  return lua_rawget(L, 1) != LUA_TNIL ? 2 : 1;
}

/* The number of listed keys that are not after the key at index 2. */
static lua_Integer position_in(lua_State *L, int list) {
  sort_key wanted = key_at(L, 2);
  lua_Integer low = 0;
  for (lua_Integer high = (lua_Integer)lua_rawlen(L, list); low < high; lua_pop(L, 1)) {
    lua_Integer middle = (low + high) / 2;
    lua_rawgeti(L, list, middle + 1);
    sort_key listed = key_at(L, -1);
    if (compare_keys(&listed, &wanted) <= 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static void set_walk(lua_State *L, int walks, int list) {
  lua_pushvalue(L, 1);
  lua_pushvalue(L, list);
  lua_rawset(L, walks);
}

/* A walk's sorted keys are kept from its second step until it ends or another begins. */
static int ordered_next(lua_State *L) {
  enum {
    walks = 3,
    list
  };
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  vl_vm_push_weak_table(L, "volley.walks");
  if (lua_isnil(L, 2)) {
    set_walk(L, walks, 2);
    return first_entry(L);
  }
  lua_pushvalue(L, 1);
  if (lua_rawget(L, walks) == LUA_TNIL) {
    bool is_sequence = false;
    lua_pop(L, 1);
    push_sorted_keys(L, 1, count_keys(L, 1, &is_sequence));
    set_walk(L, walks, list);
  }
  lua_Integer position = position_in(L, list);
  int result_count = next_listed(L, list, &position);
  if (result_count == 1) {
    set_walk(L, walks, lua_gettop(L));
  }
  return result_count;
}

/* Its upvalue is the length when the walk began. */
static int next_in_sequence(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_Integer length = lua_tointeger(L, lua_upvalueindex(1));
  for (lua_Integer i = lua_tointeger(L, 2); i >= 0 && i < length; lua_pop(L, 2)) {
    lua_pushinteger(L, ++i);
    if (lua_rawgeti(L, 1, i) != LUA_TNIL) {
      return 2;
    }
  }
  lua_pushnil(L);
  return 1;
}

/* Its upvalues are the sorted keys and the position of the last that it gave. */
static int next_in_list(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  lua_Integer position = lua_tointeger(L, lua_upvalueindex(2));
  lua_rawgeti(L, lua_upvalueindex(1), position);
  if (!lua_rawequal(L, 2, 3) || lua_isnil(L, 2)) {
    position = lua_isnil(L, 2) ? 0 : position_in(L, lua_upvalueindex(1));
  }
  int result_count = next_listed(L, lua_upvalueindex(1), &position);
  lua_pushinteger(L, position);
  lua_replace(L, lua_upvalueindex(2));
  return result_count;
}

static int three_results(lua_State *L, int status, lua_KContext context) {
  (void)L;
  (void)status;
  (void)context;
  return 3;
}

static int ordered_pairs(lua_State *L) {
  luaL_checkany(L, 1);
  if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(L, 1);
    lua_callk(L, 1, 3, 0, three_results);
    return 3;
  }
  luaL_checktype(L, 1, LUA_TTABLE);
  bool is_sequence = false;
  lua_Integer count = count_keys(L, 1, &is_sequence);
  if (is_sequence) {
    lua_pushinteger(L, count);
    lua_pushcclosure(L, next_in_sequence, 1);
  } else {
    push_sorted_keys(L, 1, count);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_in_list, 2);
  }
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  return 3;
}

void vl_replace_pairs(lua_State *L) {
  lua_register(L, "pairs", ordered_pairs);
  lua_register(L, "next", ordered_next);
}
