/* volley.quat: an immutable rotation. */
#include <stdio.h>

#include "kit/kit.h"

void vl_lua_push_quat(lua_State *L, vl_quat value) {
  ((vl_lua_quat *)vl_lua_new_tagged(L, VL_SLOT_QUAT, sizeof(vl_lua_quat), 0))->value = value;
}

static int quat_result(lua_State *L, vl_quat value) {
  vl_lua_push_quat(L, vl_quat_normalize(value));
  return 1;
}

static vl_quat self_of(lua_State *L) {
  return vl_lua_check_quat(L, 1, "the rotation");
}

/* Everything that reads as a field. */
typedef struct aspects {
  vl_quat parts;
  vl_angles angles;
  vl_axes axes;
} aspects;

static const vl_option fields[] = {
    {"x", VL_NUMBER, offsetof(aspects, parts.x)},
    {"y", VL_NUMBER, offsetof(aspects, parts.y)},
    {"z", VL_NUMBER, offsetof(aspects, parts.z)},
    {"w", VL_NUMBER, offsetof(aspects, parts.w)},
    {"yaw", VL_NUMBER, offsetof(aspects, angles.yaw)},
    {"pitch", VL_NUMBER, offsetof(aspects, angles.pitch)},
    {"roll", VL_NUMBER, offsetof(aspects, angles.roll)},
    {"right", VL_VECTOR, offsetof(aspects, axes.right)},
    {"up", VL_VECTOR, offsetof(aspects, axes.up)},
    {"forward", VL_VECTOR, offsetof(aspects, axes.forward)},
    {0},
};

static int index_quat(lua_State *L) {
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL || lua_type(L, 2) != LUA_TSTRING) {
    return 1;
  }
  vl_speller speller = {lua_tostring(L, 2)};
  vl_field field = vl_field_named(fields, speller.word);
  if (field.option == NULL) {
    vl_speller_try_keys(&speller, L, lua_upvalueindex(1));
    for (const vl_option *row = fields; row->name != NULL; row++) {
      vl_speller_try(&speller, row->name);
    }
    vl_lua_error(L, "quat has no field '%s'%s", speller.word, vl_lua_push_suggestion(L, &speller));
  }
  vl_quat q = self_of(L);
  aspects all = {q, vl_quat_angles(q), vl_quat_axes(q)};
  vl_lua_push(L, field.option, (const char *)&all + field.offset);
  return 1;
}

static int multiply(lua_State *L) {
  vl_vec3 vector;
  if (vl_lua_to_vec3(L, 2, &vector)) {
    vl_lua_push_vec3(L, vl_rotate(self_of(L), vector));
    return 1;
  }
  return quat_result(L, vl_quat_mul(self_of(L), vl_lua_check_quat(L, 2, "the second operand")));
}

/* q and -q are the same rotation. */
static int equal(lua_State *L) {
  const vl_lua_quat *a = vl_lua_tagged(L, 1, VL_SLOT_QUAT, sizeof *a);
  const vl_lua_quat *b = vl_lua_tagged(L, 2, VL_SLOT_QUAT, sizeof *b);
  bool is_same = false;
  for (int sign = -1; a != NULL && b != NULL && sign <= 1; sign += 2) {
    vl_quat p = a->value;
    vl_quat q = b->value;
    is_same |= p.x == sign * q.x && p.y == sign * q.y && p.z == sign * q.z && p.w == sign * q.w;
  }
  lua_pushboolean(L, is_same);
  return 1;
}

static int to_text(lua_State *L) {
  vl_angles angles = vl_quat_angles(self_of(L));
  char text[96];
  (void)snprintf(text, sizeof text, "(yaw %.7g, pitch %.7g, roll %.7g)", angles.yaw + 0.0,
                 angles.pitch + 0.0, angles.roll + 0.0);
  lua_pushstring(L, text);
  return 1;
}

static int refuse_write(lua_State *L) {
  vl_lua_error(L, "a quat cannot be changed; make a new one, such as { yaw = 90 }");
}

static int inverse(lua_State *L) {
  return quat_result(L, vl_quat_inverse(self_of(L)));
}

static int slerp(lua_State *L) {
  vl_quat to = vl_lua_check_quat(L, 2, "other");
  return quat_result(L, vl_quat_slerp(self_of(L), to, vl_lua_check_number(L, 3, "t", NULL)));
}

static int angle(lua_State *L) {
  vl_quat turn = vl_quat_mul(vl_quat_inverse(self_of(L)), vl_lua_check_quat(L, 2, "other"));
  lua_pushnumber(L,
                 2 * vl_degrees(vl_atan2(vl_length(vl_v3(turn.x, turn.y, turn.z)), fabs(turn.w))));
  return 1;
}

static int make(lua_State *L) {
  static const char *const names[] = {"x", "y", "z", "w"};
  if (lua_gettop(L) <= 1) {
    return quat_result(L, lua_gettop(L) == 0 ? vl_quat_identity() : self_of(L));
  }
  if (lua_type(L, 1) != LUA_TNUMBER) {
    vl_vec3 axis = vl_lua_check_vec3(L, 1, "axis");
    return quat_result(L, vl_quat_from_axis(axis, vl_lua_check_number(L, 2, "degrees", NULL)));
  }
  double parts[4];
  for (int i = 0; i < 4; i++) {
    parts[i] = vl_lua_check_number(L, i + 1, names[i], NULL);
  }
  return quat_result(L, (vl_quat){parts[0], parts[1], parts[2], parts[3]});
}

static int facing(lua_State *L) {
  vl_vec3 forward = vl_lua_check_vec3(L, 1, "direction");
  vl_vec3 up = lua_isnoneornil(L, 2) ? vl_v3(0, 1, 0) : vl_lua_check_vec3(L, 2, "up");
  return quat_result(L, vl_quat_from_axes(vl_axes_facing(forward, up)));
}

static const vl_function methods[] = {
    {"inverse", inverse, "", "volley.quat", "The rotation that undoes it."},
    {"slerp", slerp, "other: volley.Rotation, t: number", "volley.quat",
     "The rotation `t` of the short way to `other`."},
    {"angle", angle, "other: volley.Rotation", "number", "The turn between the two, in degrees."},
    {0},
};

static const vl_function functions[] = {
    {"quat", make, "first?: volley.Rotation|volley.Vector|number, ...: number", "volley.quat",
     "A rotation, from `{ yaw =, pitch =, roll = }`, from an axis and degrees, or from x, y, z, "
     "w."},
    {"facing", facing, "direction: volley.Vector, up?: volley.Vector", "volley.quat",
     "The rotation whose forward is `direction`."},
    {0},
};

void vl_lua_open_quat(lua_State *L) {
  static const luaL_Reg metamethods[] = {
      {"__index", index_quat}, {"__mul", multiply},          {"__eq", equal},
      {"__tostring", to_text}, {"__newindex", refuse_write}, {0}};
  vl_lua_push_slot(L, VL_SLOT_QUAT);
  lua_newtable(L);
  vl_lua_set_functions(L, "volley.quat", methods);
  luaL_setfuncs(L, metamethods, 1);
  vl_lua_hide_metatable(L);
  lua_pushliteral(L, "quat");
  lua_setfield(L, -2, "__name");
  lua_pop(L, 1);
  vl_lua_add_functions(L, NULL, functions);
}
