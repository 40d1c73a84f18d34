/* What recording and playing a take have in common. */
#ifndef VOLLEY_HOST_TAKE_INTERNAL_H
#define VOLLEY_HOST_TAKE_INTERNAL_H

#include "replay/take.h"

/* Each acts on the game and leaves the tape alone, but for the files that are read. */
bool vl_take_run_load(vl_take *take, bool is_fresh, const char *const *saved);
vl_entry vl_take_run_tick(vl_take *take, const vl_input *input, bool finish, bool is_hashed);

/* Plays the tape's next tick, and all up to the one after. False if that differs. */
bool vl_take_play_tick(vl_take *take);

/* Adds the input from a cursor on to a future. Its reloads are kept only if `reloads`. */
void vl_future_extend(vl_tape *future, const vl_tape *tape, vl_cursor from, bool reloads);

#endif
