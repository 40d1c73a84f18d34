#include "watchdog.h"

#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "vm.h"

static const long beat_nanoseconds = 100000000;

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

static void beat(int signal, siginfo_t *info, void *context) {
  (void)signal;
  (void)context;
  vl_watchdog *watchdog = info->si_code == SI_TIMER ? info->si_value.sival_ptr : NULL;
  if (watchdog != NULL && watchdog->running != NULL &&
      ++watchdog->beats > watchdog->allowed_beats) {
    watchdog->has_expired = true;
    arm_if_expired(watchdog);
  }
}

bool vl_watchdog_start(vl_watchdog *watchdog, double limit) {
  *watchdog = (vl_watchdog){.limit = limit,
                            .allowed_beats = (int)ceil(limit * 1e9 / (double)beat_nanoseconds)};
  if (limit == 0) {
    return true;
  }
  struct sigaction action = {.sa_sigaction = beat, .sa_flags = SA_SIGINFO | SA_RESTART};
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                           .sigev_signo = SIGRTMIN + 3,
                           .sigev_value.sival_ptr = watchdog};
  event._sigev_un._tid = (pid_t)syscall(SYS_gettid);
  watchdog->has_timer = sigaction(event.sigev_signo, &action, NULL) == 0 &&
                        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watchdog->timer) == 0;
  struct itimerspec period = {{0, beat_nanoseconds}, {0, beat_nanoseconds}};
  return watchdog->has_timer && timer_settime(watchdog->timer, 0, &period, NULL) == 0;
}

void vl_watchdog_stop(vl_watchdog *watchdog) {
  if (watchdog->has_timer) {
    timer_delete(watchdog->timer);
  }
  watchdog->has_timer = false;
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
