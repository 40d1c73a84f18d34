#include "volley/curve.h"
#include "systems.h"
#include "volley/bezier.h"

static int bezier(lua_State *L) {
  const vl_option option = {"points", VL_LIST, .element = &(const vl_option){"", VL_VECTOR},
                            .limits = &(const vl_limits){2, 4}, .flags = VL_REQUIRED};
  double t = vl_lua_check_number(L, 2, "t", NULL);
  vl_list points;
  vl_lua_read(L, 1, &option, &points);
  vl_bezier curve = vl_bezier_from(points.items, (int)points.count);
  vl_lua_push_vec3(L, vl_bezier_point(&curve, t));
  vl_lua_push_vec3(L, vl_bezier_tangent(&curve, t));
  vl_lua_push_vec3(L, vl_bezier_velocity(&curve, t));
  return 3;
}

static int at(lua_State *L) {
  vl_id self = vl_lua_check_self(L, &vl_curve_type);
  vl_curve_point point =
      vl_curve_at(vl_lua_world(L), self, vl_lua_check_number(L, 2, "distance", NULL));
  vl_lua_push_vec3(L, point.position);
  vl_lua_push_vec3(L, point.tangent);
  return 2;
}

static int closest(lua_State *L) {
  vl_id self = vl_lua_check_self(L, &vl_curve_type);
  vl_curve_point point =
      vl_curve_closest(vl_lua_world(L), self, vl_lua_check_place(L, 2, "point").point);
  vl_lua_push_vec3(L, point.position);
  lua_pushnumber(L, point.distance);
  return 2;
}

static const vl_function methods[] = {
    {"at", at, "distance: number", "volley.vec3, volley.vec3",
     "The position and unit tangent that far along it, clamped to its ends."},
    {"closest", closest, "point: volley.Place", "volley.vec3, number",
     "The nearest position on it, and that position's distance along it."},
    {0},
};

static const vl_function functions[] = {
    {"bezier", bezier, "points: volley.Vector[], t: number",
     "volley.vec3, volley.vec3, volley.vec3",
     "The position, unit tangent and derivative on a curve of 2 to 4 control points."},
    {0},
};

void vl_bind_curve(lua_State *L) {
  static const vl_class curve = {&vl_curve_type, methods};
  vl_lua_add_class(L, &curve);
  vl_lua_add_functions(L, NULL, functions);
}
