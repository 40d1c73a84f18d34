/* Running a task's coroutine. */
#include "kit/kit.h"
#include "volley/timer.h"

void vl_lua_resume_task(lua_State *L, int proxy) {
  vl_context *context = vl_lua_context(L);
  vl_id task = vl_lua_to_object(L, proxy);
  vl_lua_push_extra(L, proxy, "thread");
  lua_State *thread = lua_tothread(L, -1);

  if (lua_status(thread) != LUA_YIELD && lua_gettop(thread) == 0) {
    /* The script resumed it to its end, or closed it. */
    vl_destroy(context->world, task);
    lua_pop(L, 1);
    return;
  }
  lua_State *outer_thread = context->running_thread;

  context->running_thread = thread;
  context->task_wait = 0;
  int result_count = 0;
  int status = lua_resume(thread, L, 0, &result_count);
  double wait = context->task_wait;
  context->task_wait = 0;

  context->running_thread = outer_thread;
  if (status == LUA_YIELD) {
    /* A bare coroutine.yield() waits one tick. */
    lua_pop(thread, result_count);
    vl_lua_check(L, !vl_alive(context->world, task) || vl_task_wait(context->world, task, wait));
    lua_pop(L, 1);
    return;
  }
  vl_destroy(context->world, task);
  if (status != LUA_OK) {
    lua_xmove(thread, L, 1);
    vl_lua_push_explanation(L, -1, thread, 0);
    lua_pushliteral(L, "\n  (in a task, which has ended)");
    lua_concat(L, 2);
    lua_error(L);
  }
  lua_pop(L, 1);
}
