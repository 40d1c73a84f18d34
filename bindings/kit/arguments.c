/* Checking a function's arguments. */
#include "kit/kit.h"

static const char *called_name(lua_State *L) {
  lua_Debug frame;
  bool is_known = lua_getstack(L, 0, &frame) && lua_getinfo(L, "n", &frame) && frame.name != NULL;
  return is_known ? frame.name : NULL;
}

_Noreturn static void raise_world_error(lua_State *L) {
  const char *name = called_name(L);
  vl_lua_error(L, "%s%s%s", name != NULL ? name : "", name != NULL ? ": " : "",
               vl_error(vl_lua_world(L)));
}

_Noreturn static void refuse(lua_State *L, int index, const vl_option *option) {
  char allowed[256];
  vl_option_describe(option, allowed, sizeof allowed);
  vl_fail(vl_lua_world(L), "%s must be %s, not %s", option->name, allowed,
          vl_lua_push_description(L, index));
  raise_world_error(L);
}

void vl_lua_read(lua_State *L, int index, const vl_option *option, void *value) {
  vl_value_default(option, value);
  if (!vl_lua_read_over(L, index, option, value, false) ||
      !vl_value_check(vl_lua_world(L), option, value)) {
    raise_world_error(L);
  }
}

static void read_required(lua_State *L, int index, const vl_option *option, void *value) {
  if (!lua_toboolean(L, index)) {
    refuse(L, index, option);
  }
  vl_lua_read(L, index, option, value);
  lua_pop(L, 1);
}

double vl_lua_check_number(lua_State *L, int index, const char *name, const vl_limits *limits) {
  double number = lua_tonumber(L, index);
  bool is_plainly_fine = fabs(number) <= VL_LARGEST &&
                         (limits == NULL || (number > limits->min && number <= limits->max));
  if (lua_type(L, index) != LUA_TNUMBER || !is_plainly_fine) {
    read_required(L, index, &(vl_option){name, VL_NUMBER, .limits = limits}, &number);
  }
  return number;
}

double vl_lua_optional_number(lua_State *L, int index, const char *name, const vl_limits *limits,
                              double otherwise) {
  return lua_isnoneornil(L, index) ? otherwise : vl_lua_check_number(L, index, name, limits);
}

vl_vec3 vl_lua_check_vec3(lua_State *L, int index, const char *name) {
  vl_vec3 v;
  if (!vl_lua_to_vec3(L, index, &v) || !(fabs(v.x) + fabs(v.y) + fabs(v.z) <= VL_LARGEST)) {
    read_required(L, index, &(vl_option){name, VL_VECTOR}, &v);
  }
  return v;
}

vl_quat vl_lua_check_quat(lua_State *L, int index, const char *name) {
  vl_quat rotation;
  read_required(L, index, &(vl_option){name, VL_ROTATION}, &rotation);
  return rotation;
}

void vl_lua_check_function(lua_State *L, int index, const char *name) {
  if (!lua_isfunction(L, index)) {
    refuse(L, index, &(vl_option){name, VL_CALLBACK});
  }
}

vl_id vl_lua_to_object(lua_State *L, int index) {
  const vl_proxy *proxy = vl_lua_to_proxy(L, index);
  return proxy != NULL ? proxy->id : vl_no_id();
}

vl_id vl_lua_check_object(lua_State *L, int index, const char *name, const vl_type *type) {
  vl_id id = vl_lua_to_object(L, index);
  if (vl_record_of(vl_lua_world(L), id, type) == NULL) {
    refuse(L, index, &(vl_option){name, VL_OBJECT, .type = type});
  }
  return id;
}

vl_id vl_lua_check_self(lua_State *L, const vl_type *type) {
  const vl_proxy *proxy = vl_lua_to_proxy(L, 1);
  if (proxy == NULL || (type != NULL && proxy->type != type)) {
    const char *name = called_name(L);
    vl_lua_error(L, "call it with a colon, as %s:%s(...)", type != NULL ? type->name : "object",
                 name != NULL ? name : "method");
  }
  if (!vl_alive(vl_lua_world(L), proxy->id)) {
    vl_fail(vl_lua_world(L), "this %s is dead: it was destroyed", proxy->type->name);
    raise_world_error(L);
  }
  return proxy->id;
}

vl_place vl_lua_check_place(lua_State *L, int index, const char *name) {
  const vl_proxy *proxy = vl_lua_to_proxy(L, index);
  vl_world *world = vl_lua_world(L);
  if (proxy != NULL && proxy->type->in_space && vl_alive(world, proxy->id)) {
    return (vl_place){proxy->id, vl_world_pose(world, proxy->id).position};
  }
  vl_vec3 point;
  if (!vl_lua_to_vec3(L, index, &point)) {
    vl_fail(world, "%s must be a live object in space or a point, not %s", name,
            vl_lua_push_description(L, index));
    raise_world_error(L);
  }
  bool is_sane = fabs(point.x) + fabs(point.y) + fabs(point.z) <= VL_LARGEST;
  return (vl_place){.point = is_sane ? point : vl_lua_check_vec3(L, index, name)};
}
