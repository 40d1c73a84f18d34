#include "systems.h"
#include "volley/sketch.h"

static const vl_option color_option = {"color", VL_COLOR, .initial.color = {255, 214, 92, 255}};
static const vl_option style_members[] = {
    {"color", VL_COLOR, .initial.color = {255, 214, 92, 255}, .help = "Of its lines."},
    {0},
};
static const vl_option style_option = {"options", VL_GROUP, .members = style_members,
                                       .size = sizeof(vl_color)};
static const vl_option point_option = {"point", VL_VECTOR, .unit = "m"};
static const vl_option points_option = {"points", VL_LIST, .element = &point_option};

/* A colour, or a table of options that holds one. */
static vl_color check_color(lua_State *L, int index) {
  lua_settop(L, index);
  bool is_table = lua_istable(L, index) && lua_getfield(L, index, "color") != LUA_TNIL;
  vl_color color;
  vl_lua_read(L, index, is_table ? &style_option : &color_option, &color);
  return color;
}

static int draw_between(lua_State *L, bool (*draw)(vl_world *, vl_vec3, vl_vec3, vl_color)) {
  vl_vec3 from = vl_lua_check_place(L, 1, "from").point;
  vl_vec3 to = vl_lua_check_place(L, 2, "to").point;
  vl_lua_check(L, draw(vl_lua_world(L), from, to, check_color(L, 3)));
  return 0;
}

static int gizmo_line(lua_State *L) {
  return draw_between(L, vl_gizmo_line);
}

static int gizmo_arrow(lua_State *L) {
  return draw_between(L, vl_gizmo_arrow);
}

static int gizmo_sphere(lua_State *L) {
  vl_vec3 center = vl_lua_check_place(L, 1, "center").point;
  double radius = vl_lua_optional_number(L, 2, "radius", &vl_not_negative, 0.25);
  vl_lua_check(L, vl_gizmo_sphere(vl_lua_world(L), center, radius, check_color(L, 3)));
  return 0;
}

static int gizmo_path(lua_State *L) {
  vl_color color = check_color(L, 2);
  vl_list list;
  vl_lua_read(L, 1, &points_option, &list);
  const vl_vec3 *points = list.items;
  for (uint32_t i = 1; i < list.count; i++) {
    vl_lua_check(L, vl_gizmo_line(vl_lua_world(L), points[i - 1], points[i], color));
  }
  return 0;
}

static const vl_function functions[] = {
    {"line", gizmo_line, "from: volley.Place, to: volley.Place, color?: volley.Color", NULL,
     "Draws a line in the world until the next tick."},
    {"arrow", gizmo_arrow, "from: volley.Place, to: volley.Place, color?: volley.Color", NULL,
     "Draws a line with its head at `to` until the next tick."},
    {"sphere", gizmo_sphere, "center: volley.Place, radius?: number, color?: volley.Color", NULL,
     "Draws three circles until the next tick."},
    {"path", gizmo_path, "points: volley.Vector[], color?: volley.Color", NULL,
     "Draws lines through the points until the next tick."},
    {0},
};

void vl_bind_gizmo(lua_State *L) {
  vl_lua_add_functions(L, "gizmo", functions);
  vl_lua_check(L, vl_register_system(vl_lua_world(L), &vl_sketch_system));
}
