/* A take: a game, with the tape of all that has happened to it. It can stand anywhere on that tape.
 * At the tape's end it records: first any input that is left from an earlier take, then live input.
 * A step is a tick, counted through all restarts. */
#ifndef VOLLEY_HOST_TAKE_H
#define VOLLEY_HOST_TAKE_H

#include "replay/checkpoints.h"

/* What it points to must outlive the take. */
typedef struct vl_take_def {
  vl_game_def game;
  const char *release; /* of Volley, for the tape's header */
  bool is_live;        /* a failed tick runs to its end, and a reload may follow */
  bool keeps_tape;
  bool keeps_hashes;
  bool keeps_checkpoints;
  /* Told of each error, and with NULL of each load that succeeds. May be NULL. */
  void (*report)(void *user, const char *error);
  void *report_user;
} vl_take_def;

enum {
  VL_MOST_STALE_TWEAKS = 32
};

/* The fields are for reading, but for `is_muted`. */
typedef struct vl_take {
  vl_take_def def;
  vl_game *game; /* restarts and seeking replace it */
  vl_tape tape;
  vl_cursor at;
  vl_tape future; /* input that has yet to be run */
  vl_cursor ahead;
  vl_checkpoints checkpoints;

  bool is_stuck; /* by an error, until a load succeeds */
  bool is_muted; /* prints and reports nothing */
  bool checks_hashes;
  bool is_playing; /* its own tape, at this moment */
  bool wants_restart;
  size_t fallback; /* while not 0, files are read as they were at this offset of the tape */
  /* Tweaks in the future to options that the scripts have changed since. */
  vl_tweak stale[VL_MOST_STALE_TWEAKS];
  int stale_count;
} vl_take;

/* With an empty game and an empty tape. NULL if memory ran out. */
vl_take *vl_take_create(const vl_take_def *def);
void vl_take_destroy(vl_take *take);

/* For a take that is new. It takes over a tape, and plays up to its first tick; false if that
 * fails. Or it copies the tape's input, to be run under the present scripts once they are loaded.
 */
bool vl_take_play(vl_take *take, vl_tape *tape);
void vl_take_follow(vl_take *take, const vl_tape *tape);

/* A take that will run the same input again, once it is loaded, from the start of the game that was
 * being played at `step`. NULL if memory ran out. */
vl_take *vl_take_again(const vl_take *old, uint64_t step);

/* These change the game where it stands. Any later input is kept, to be run again. */
/* Runs the top level, as vl_game_load does; in a fresh game if one was asked for. */
bool vl_take_load(vl_take *take, const char *const *saved);
bool vl_take_tweak(vl_take *take, const vl_tweak *tweak);

/* Notes at the tape's end what a file holds now, though the game has not read that. */
void vl_take_note_file(vl_take *take, const char *path);

/* Drops all that lies ahead, so that the next tick is live. */
void vl_take_cut(vl_take *take);

/* Runs one tick, and the loads and tweaks that follow it. `live` is its input if there is no other.
 * False if it differs from the tape. A game that is stuck at the end of its tape stays as it is. */
bool vl_take_step(vl_take *take, const vl_input *live);
bool vl_take_can_step(const vl_take *take);

/* Goes to a place from which `step` is soon reached by stepping. False if the game cannot be
 * started again; it then stands where it stood. */
bool vl_take_seek(vl_take *take, uint64_t step);

/* In steps, with the input that has yet to be run. */
uint64_t vl_take_length(const vl_take *take);

#endif
