/* libm's results depend on the CPU; the core's do not. */
#include "sandbox/sandbox.h"

static int apply(lua_State *L, double (*function)(double)) {
  lua_pushnumber(L, function(luaL_checknumber(L, 1)));
  return 1;
}

static int sine(lua_State *L) {
  return apply(L, vl_sin);
}
static int cosine(lua_State *L) {
  return apply(L, vl_cos);
}
static int tangent(lua_State *L) {
  return apply(L, vl_tan);
}
static int arcsine(lua_State *L) {
  return apply(L, vl_asin);
}
static int arccosine(lua_State *L) {
  return apply(L, vl_acos);
}
static int exponential(lua_State *L) {
  return apply(L, vl_exp);
}

static int arctangent(lua_State *L) {
  lua_pushnumber(L, vl_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
  return 1;
}

static int logarithm(lua_State *L) {
  if (lua_isnoneornil(L, 2)) {
    return apply(L, vl_log);
  }
  lua_pushnumber(L, vl_log_base(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
  return 1;
}

static double common_log(double x) {
  return vl_log_base(x, 10);
}
static double hyperbolic_sin(double x) {
  return (vl_expm1(x) - vl_expm1(-x)) / 2;
}
static double hyperbolic_cos(double x) {
  return (vl_exp(x) + vl_exp(-x)) / 2;
}
static double hyperbolic_tan(double x) {
  return fabs(x) > 20 ? copysign(1, x) : hyperbolic_sin(x) / hyperbolic_cos(x);
}

static int log_ten(lua_State *L) {
  return apply(L, common_log);
}
static int hyperbolic_sine(lua_State *L) {
  return apply(L, hyperbolic_sin);
}
static int hyperbolic_cosine(lua_State *L) {
  return apply(L, hyperbolic_cos);
}
static int hyperbolic_tangent(lua_State *L) {
  return apply(L, hyperbolic_tan);
}

void vl_replace_math(lua_State *L) {
  /* The last five are Lua 5.3's, which Debian's build keeps and libraries still call. */
  static const luaL_Reg functions[] = {
      {"sin", sine},
      {"cos", cosine},
      {"tan", tangent},
      {"asin", arcsine},
      {"acos", arccosine},
      {"atan", arctangent},
      {"exp", exponential},
      {"log", logarithm},
      {"atan2", arctangent},
      {"log10", log_ten},
      {"sinh", hyperbolic_sine},
      {"cosh", hyperbolic_cosine},
      {"tanh", hyperbolic_tangent},
      {0},
  };
  lua_getglobal(L, "math");
  luaL_setfuncs(L, functions, 0);
  lua_pop(L, 1);
}
