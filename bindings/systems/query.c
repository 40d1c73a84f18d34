#include "volley/query.h"

#include "borrowed.h"
#include "systems.h"

static const vl_option body_option = {"body", VL_OBJECT};
static const vl_option bodies_option = {"bodies", VL_LIST, .element = &body_option};

/* NULL for nil. What it borrows stays on the stack. */
static const vl_filter *read_filter(lua_State *L, int index, vl_filter *filter) {
  if (lua_isnoneornil(L, index)) {
    return NULL;
  }
  vl_lua_read(L, index, &vl_filter_option, filter);
  return filter;
}

static double read_distance(lua_State *L, int index) {
  bool is_endless = lua_type(L, index) == LUA_TNUMBER && lua_tonumber(L, index) == INFINITY;
  return is_endless ? INFINITY
                    : vl_lua_optional_number(L, index, "distance", &vl_not_negative, INFINITY);
}

/* The direction, the distance and the filter are the arguments from `first` on. */
static int cast_from(lua_State *L, vl_vec3 from, double radius, int first) {
  vl_filter filter;
  vl_cast cast = {.from = from, .radius = radius};
  cast.direction = vl_lua_check_vec3(L, first, "direction");
  if (vl_same(cast.direction, vl_v3(0, 0, 0)) &&
      !(lua_isnumber(L, first + 1) && lua_tonumber(L, first + 1) == 0)) {
    vl_lua_error(L, "direction must not be zero, unless the distance is");
  }
  cast.distance = read_distance(L, first + 1);
  cast.filter = read_filter(L, first + 2, &filter);
  vl_cast_hit hit;
  if (vl_cast_sphere(vl_lua_world(L), &cast, &hit)) {
    vl_lua_push(L, &vl_cast_hit_option, &hit);
  } else {
    lua_pushnil(L);
  }
  return 1;
}

static int raycast(lua_State *L) {
  return cast_from(L, vl_lua_check_vec3(L, 1, "from"), 0, 2);
}

static int spherecast(lua_State *L) {
  vl_vec3 from = vl_lua_check_vec3(L, 1, "from");
  return cast_from(L, from, vl_lua_check_number(L, 2, "radius", &vl_not_negative), 3);
}

/* All of them, if `center` is NULL. */
static int push_bodies(lua_State *L, const vl_vec3 *center, double radius, int filter_index) {
  vl_filter storage;
  const vl_filter *filter = read_filter(L, filter_index, &storage);
  vl_world *world = vl_lua_world(L);
  vl_list_copy copy;
  copy.room = 0;
  vl_list bodies;
  do {
    bodies =
        center != NULL ? vl_overlap(world, *center, radius, filter) : vl_all_bodies(world, filter);
  } while (!vl_lua_copy_list(L, &copy, &bodies, sizeof(vl_id)));
  vl_lua_push(L, &bodies_option, &bodies);
  return 1;
}

static int overlap(lua_State *L) {
  vl_vec3 center = vl_lua_check_vec3(L, 1, "center");
  return push_bodies(L, &center, vl_lua_check_number(L, 2, "radius", &vl_not_negative), 3);
}

static int all(lua_State *L) {
  return push_bodies(L, NULL, 0, 1);
}

static const vl_function functions[] = {
    {"raycast", raycast,
     "from: volley.Vector, direction: volley.Vector, distance?: number, filter?: volley.Filter",
     "volley.CastHit?", "The first solid body on a ray, which is endless without a distance."},
    {"spherecast", spherecast,
     "from: volley.Vector, radius: number, direction: volley.Vector, distance?: number, "
     "filter?: volley.Filter",
     "volley.CastHit?", "The first solid body in the way of a sphere."},
    {"overlap", overlap, "center: volley.Vector, radius: number, filter?: volley.Filter",
     "volley.Object[]",
     "The bodies, solid or not, that a sphere overlaps or touches, oldest first."},
    {"all", all, "filter?: volley.Filter", "volley.Object[]", "All bodies, oldest first."},
    {0},
};

void vl_bind_query(lua_State *L) {
  vl_lua_add_functions(L, NULL, functions);
  vl_lua_add_shape(L, &vl_filter_option);
  vl_lua_add_shape(L, &vl_cast_hit_option);
}
