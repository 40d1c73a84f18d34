#include "session.h"

#include <stdlib.h>
#include <string.h>

#include "pacer.h"
#include "tweak.h"

bool vl_session_open(vl_session *session, const vl_options *options) {
  *session = (vl_session){.is_live = !options->headless || options->watch,
                          .ticks_left = options->ticks,
                          .is_paused = true,
                          .reload_time = -INFINITY};
  if (vl_source_open(&session->source, options->paths[0], 0, options)) {
    session->game = vl_source_new_game(&session->source);
  }
  return session->game != NULL;
}

void vl_session_close(vl_session *session) {
  vl_game_destroy(session->game);
  vl_source_close(&session->source);
  free(session->error);
}

static void end(vl_session *session, int status) {
  session->is_over = true;
  session->exit_status = status;
}

static void set_error(vl_session *session, const char *error) {
  free(session->error);
  session->error = error != NULL ? strdup(error) : NULL;
  if (error != NULL) {
    vl_source_report(&session->source, error, stderr);
  }
  if (error != NULL && !session->is_live) {
    end(session, VL_EXIT_FAILURE);
  }
}

static bool load_saved(const vl_session *session, vl_game *game) {
  size_t count = 0;
  for (size_t cursor = 0; vl_folder_next_saved(session->source.folder, &cursor) != NULL;) {
    count++;
  }
  const char **saved = calloc(count + 1, sizeof *saved);
  for (size_t i = 0, cursor = 0; saved != NULL && i < count; i++) {
    saved[i] = vl_folder_next_saved(session->source.folder, &cursor);
  }
  bool is_loaded = vl_game_load(game, saved);
  free(saved);
  return is_loaded;
}

static void heed_requests(vl_session *session);

/* A restart whose scripts fail leaves the old game, paused, and is tried again at the next save. */
void vl_session_load(vl_session *session) {
  vl_game *game = session->wants_restart ? vl_source_new_game(&session->source) : session->game;
  if (game == NULL) {
    end(session, VL_EXIT_FAILURE);
    return;
  }
  bool is_reload = vl_game_is_loaded(game);
  bool is_loaded = load_saved(session, game);
  vl_folder_tidy(session->source.folder);
  set_error(session, is_loaded ? NULL : vl_game_error(game));
  if (game != session->game) {
    vl_game_destroy(is_loaded ? session->game : game);
  }
  if (!is_loaded) {
    session->is_paused |= session->wants_restart;
    return;
  }
  vl_folder_forget_saves(session->source.folder);
  session->game = game;
  session->is_paused = false;
  session->wants_restart = false;
  session->reload_time = is_reload ? vl_steady_time() : session->reload_time;
  heed_requests(session);
}

static void heed_requests(vl_session *session) {
  vl_lua_requests requests = vl_game_requests(session->game);
  if (requests.quit || session->ticks_left == 0) {
    end(session, session->is_paused ? VL_EXIT_FAILURE : requests.exit_code);
  } else if (requests.restart) {
    session->wants_restart = true;
    vl_session_load(session);
  }
}

void vl_session_poll(vl_session *session, double now) {
  if (vl_folder_poll(session->source.folder, now)) {
    vl_session_load(session);
  }
}

void vl_session_tick(vl_session *session) {
  vl_input input = vl_input_take(&session->pending);
  if (session->is_paused || session->is_over) {
    return;
  }
  session->ticks_left -= session->ticks_left != VL_ENDLESS_RUN;
  if (!vl_game_tick(session->game, &input, session->is_live)) {
    session->is_paused = true;
    set_error(session, vl_game_error(session->game));
  }
  vl_folder_tidy(session->source.folder);
  heed_requests(session);
}

bool vl_session_tweak(vl_session *session, vl_id object, vl_field field, const void *value) {
  vl_world *world = vl_game_world(session->game);
  vl_tweak tweak;
  return vl_tweak_describe(world, object, field, value, &tweak) && vl_tweak_apply(world, &tweak);
}
