#include "volley/sound.h"
#include "systems.h"

static int sound_play(lua_State *L) {
  vl_id sound = vl_lua_check_self(L, &vl_sound_type);
  vl_play_settings play;
  lua_settop(L, 2);
  vl_lua_read(L, 2, &vl_play_option, &play);
  vl_lua_check(L, vl_sound_play(vl_lua_world(L), sound, &play));
  return 0;
}

static int sound_stop(lua_State *L) {
  vl_lua_check(L, vl_sound_stop(vl_lua_world(L), vl_lua_check_self(L, &vl_sound_type)));
  return 0;
}

static const vl_function methods[] = {
    {"play", sound_play, "options?: volley.Play", NULL, "Plays it, over its earlier plays."},
    {"stop", sound_stop, "", NULL, "Silences all its plays."},
    {0},
};

static const vl_class sound_class = {&vl_sound_type, methods};

void vl_bind_sound(lua_State *L) {
  vl_lua_add_class(L, &sound_class);
  vl_lua_add_shape(L, &vl_play_option);
}
