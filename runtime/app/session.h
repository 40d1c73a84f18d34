/* A game being played: it ticks, reloads on save, restarts, and waits out its errors. */
#ifndef VOLLEY_APP_SESSION_H
#define VOLLEY_APP_SESSION_H

#include "source.h"

typedef struct vl_session {
  vl_source source;
  vl_game *game;
  vl_input pending;
  bool is_live; /* whether an error waits for a good save, rather than ending the run */
  uint64_t ticks_left;

  char *error;    /* shown until the next good save; or NULL */
  bool is_paused; /* by that error */
  bool wants_restart;
  double reload_time; /* of the last good reload, on the steady clock */

  bool is_over;
  int exit_status;
} vl_session;

/* Makes an empty game. On failure it has said why. Either way, call vl_session_close. */
bool vl_session_open(vl_session *session, const vl_options *options);
void vl_session_close(vl_session *session);

/* Runs the top level, with whatever has been saved. */
void vl_session_load(vl_session *session);
/* Does so if a save has just finished. */
void vl_session_poll(vl_session *session, double now);
/* One tick with the pending input, unless the game is paused or over. */
void vl_session_tick(vl_session *session);

/* Changes an option now, and records that as input; see vl_tweak_describe. On failure nothing has
 * changed, and the world's error says why. */
bool vl_session_tweak(vl_session *session, vl_id object, vl_field field, const void *value);

#endif
