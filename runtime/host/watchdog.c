#include "watchdog.h"

#include <stdio.h>

#include "vm.h"

static const double beats_a_second = 10;

/* It raises at every instruction, so that no pcall can get any further. */
static void stop_script(lua_State *L, lua_Debug *frame) {
  (void)frame;
  vl_watchdog *watchdog = &vl_vm_of(L)->watchdog;
  if (!watchdog->has_expired) {
    lua_sethook(L, NULL, 0, 0);
    return;
  }
  if (watchdog->message[0] == '\0') {
    vl_lua_push_place(L);
    (void)snprintf(
        watchdog->message, sizeof watchdog->message,
        "%sthe script ran for more than %g s without returning; is this an endless loop?",
        lua_tostring(L, -1), watchdog->limit);
  }
  lua_pushstring(L, watchdog->message);
  lua_error(L);
}

static void arm_if_expired(const vl_watchdog *watchdog) {
  if (watchdog->has_expired && watchdog->running != NULL) {
    lua_sethook(watchdog->running, stop_script, LUA_MASKCOUNT, 1);
  }
}

static void beat(void *user) {
  vl_watchdog *watchdog = user;
  if (watchdog->running != NULL && ++watchdog->beats > watchdog->allowed_beats) {
    watchdog->has_expired = true;
    arm_if_expired(watchdog);
  }
}

bool vl_watchdog_start(vl_watchdog *watchdog, double limit) {
  *watchdog = (vl_watchdog){.limit = limit,
                            .allowed_beats = (int)ceil(limit * beats_a_second),
                            .timer = {beat, watchdog}};
  return limit == 0 || vl_cpu_timer_start(&watchdog->timer, 1 / beats_a_second);
}

void vl_watchdog_stop(vl_watchdog *watchdog) {
  vl_cpu_timer_stop(&watchdog->timer);
}

void vl_watchdog_enter(vl_watchdog *watchdog, lua_State *L) {
  watchdog->beats = 0;
  watchdog->has_expired = false;
  watchdog->message[0] = '\0';
  watchdog->running = L;
}

void vl_watchdog_leave(vl_watchdog *watchdog, lua_State *L) {
  watchdog->running = NULL;
  watchdog->has_expired = false;
  lua_sethook(L, NULL, 0, 0);
}

lua_State *vl_watchdog_switch(vl_watchdog *watchdog, lua_State *running) {
  lua_State *before = watchdog->running;
  watchdog->running = running;
  arm_if_expired(watchdog);
  return before;
}
