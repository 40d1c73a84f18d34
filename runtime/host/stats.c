/* volley.stats(): what the game costs. */
#include "game_internal.h"

static const vl_option stats_options[] = {
    {"tick_time", VL_NUMBER, offsetof(vl_game_stats, tick_time), .unit = "s",
     .help = "The real time that the last tick took, scripts included."},
    {"memory", VL_NUMBER, offsetof(vl_game_stats, memory), .flags = VL_WHOLE, .unit = "bytes",
     .help = "All that the game has taken: its world, its assets and its scripts' values."},
    {"script_memory", VL_NUMBER, offsetof(vl_game_stats, script_memory), .flags = VL_WHOLE,
     .unit = "bytes", .help = "The part of that which Lua holds."},
    {0},
};

static const vl_option stats_option = {"stats", VL_GROUP, .members = stats_options,
                                       .size = sizeof(vl_game_stats), .shape = "Stats"};

vl_game_stats vl_game_stats_of(const vl_game *game) {
  return (vl_game_stats){game->tick_time, (double)vl_arena_size(game->vm.arena),
                         1024 * vl_max(lua_gc(game->vm.L, LUA_GCCOUNT), 0)};
}

static int stats(lua_State *L) {
  vl_game_stats figures = vl_game_stats_of(vl_game_of(L));
  vl_lua_push(L, &stats_option, &figures);
  return 1;
}

void vl_bind_stats(lua_State *L) {
  static const vl_function functions[] = {
      {"stats", stats, "", "volley.Stats",
       "What the game costs, for showing. As with `os.clock`, a game that is steered by it gives "
       "up exact replay."},
      {0},
  };
  vl_lua_add_shape(L, &stats_option);
  vl_lua_add_functions(L, NULL, functions);
}
