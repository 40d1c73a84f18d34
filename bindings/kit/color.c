/* Colours as scripts write them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kit/kit.h"

static const struct {
  const char *name;
  const char *code;
} named[] = {
    {"black", "#000000"}, {"white", "#ffffff"},  {"grey", "#8a8f9c"},   {"gray", "#8a8f9c"},
    {"red", "#e04848"},   {"orange", "#ff963c"}, {"yellow", "#ffd84a"}, {"green", "#52c86a"},
    {"cyan", "#48d8e8"},  {"blue", "#4a86f0"},   {"purple", "#a066f0"}, {"magenta", "#f050d0"},
    {"pink", "#ff8cb4"},  {"brown", "#96643c"},
};

static bool from_code(const char *code, vl_color *color) {
  size_t digits = code[0] == '#' ? strlen(code + 1) : 0;
  if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) ||
      strspn(code + 1, "0123456789abcdefABCDEF") != digits) {
    return false;
  }
  size_t width = digits > 4 ? 2 : 1;
  uint8_t channels[4] = {0, 0, 0, 255};
  for (size_t i = 0; i < digits / width; i++) {
    const char pair[] = {code[1 + i * width], code[(i + 1) * width], '\0'};
    channels[i] = (uint8_t)strtoul(pair, NULL, 16);
  }
  memcpy(color, channels, sizeof channels);
  return true;
}

static bool from_text(const char *text, vl_color *color) {
  for (size_t i = 0; text[0] != '#' && i < sizeof named / sizeof named[0]; i++) {
    if (strcmp(text, named[i].name) == 0) {
      text = named[i].code;
    }
  }
  return from_code(text, color);
}

static bool from_table(lua_State *L, int index, vl_color *color) {
  static const char *const names[] = {"r", "g", "b", "a"};
  uint8_t channels[4];
  for (int i = 0; i < 4; i++) {
    if (lua_geti(L, index, i + 1) == LUA_TNIL) {
      lua_pop(L, 1);
      lua_getfield(L, index, names[i]);
    }
    double share = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
    share = i == 3 && lua_isnil(L, -1) ? 1 : share;
    lua_pop(L, 1);
    if (!(share >= 0 && share <= 1)) {
      return false;
    }
    channels[i] = (uint8_t)floor(share * 255 + 0.5);
  }
  memcpy(color, channels, sizeof channels);
  return true;
}

bool vl_lua_to_color(lua_State *L, int index, vl_color *color) {
  if (lua_type(L, index) == LUA_TSTRING) {
    return from_text(lua_tostring(L, index), color);
  }
  return lua_istable(L, index) && from_table(L, lua_absindex(L, index), color);
}

void vl_lua_push_color(lua_State *L, vl_color color) {
  char code[10];
  (void)snprintf(code, sizeof code, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
  lua_pushlstring(L, code, color.a == 255 ? 7 : 9);
}
