#include "volley/body.h"

#include "systems.h"

static const vl_option hit_option = {"hit", VL_GROUP, .members = vl_hit_options,
                                     .size = sizeof(vl_hit), .shape = "Hit"};
static const vl_option hits_option = {"hits", VL_LIST, .element = &hit_option};

static int move(lua_State *L) {
  lua_settop(L, 3);
  vl_id self = vl_lua_check_self(L, NULL);
  vl_vec3 displacement = vl_lua_check_vec3(L, 2, "displacement");
  vl_filter filter;
  vl_lua_read(L, 3, &vl_filter_option, &filter);
  vl_move_result result;
  vl_lua_check(L, vl_body_move(vl_lua_world(L), self, displacement, &filter, &result));
  vl_lua_push(L, &hits_option, &(vl_list){result.hits, result.hit_count});
  return 1;
}

static const vl_function round_methods[] = {
    {"move", move, "displacement: volley.Vector, filter?: volley.Filter", "volley.Hit[]",
     "Moves it by a displacement in the world, sliding along what it meets, and returns the hits."},
    {0},
};

static const vl_class classes[] = {
    {&vl_box_type},
    {&vl_sphere_type, round_methods},
    {&vl_capsule_type, round_methods},
    {&vl_plane_type},
    {&vl_mesh_type},
    {&vl_sprite_type},
};

void vl_bind_body(lua_State *L) {
  for (size_t i = 0; i < sizeof classes / sizeof classes[0]; i++) {
    vl_lua_add_class(L, &classes[i]);
  }
  vl_lua_add_shape(L, &hit_option);
}
