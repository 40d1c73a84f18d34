/* Playing a take's own tape, and going back along it. */
#include <stdlib.h>

#include "replay/take_internal.h"

static bool play_action(vl_take *take, const vl_entry *entry) {
  if (entry->kind == VL_ENTRY_TWEAK) {
    return vl_tweak_apply(vl_game_world(take->game), &entry->tweak);
  }
  if (entry->kind != VL_ENTRY_START && entry->kind != VL_ENTRY_RELOAD) {
    return true;
  }
  const char **saved = vl_list_split(entry->saved);
  take->is_playing = true;
  bool is_loaded = vl_take_run_load(take, entry->kind == VL_ENTRY_START, saved);
  take->is_playing = false;
  free(saved);
  return is_loaded;
}

/* A tweak that no longer applies is left to show in the next hash. */
static bool play_to_tick(vl_take *take) {
  bool is_same = true;
  vl_entry entry;
  for (vl_cursor next = take->at;
       vl_tape_read(&take->tape, &next, &entry) && entry.kind != VL_ENTRY_TICK;) {
    take->at = next;
    is_same &= play_action(take, &entry) || entry.kind == VL_ENTRY_TWEAK;
  }
  take->is_stuck |= take->wants_restart && !vl_game_requests(take->game).quit;
  return is_same;
}

bool vl_take_play_tick(vl_take *take) {
  vl_entry taped;
  if (!vl_tape_read(&take->tape, &take->at, &taped)) {
    return false;
  }
  unsigned outcome = taped.tick.outcome & ~(take->checks_hashes ? 0U : VL_TICK_HASHED);
  bool is_hashed = (outcome & VL_TICK_HASHED) != 0;
  bool went_on = (outcome & VL_TICK_FAILED) != 0 && take->at.offset < take->tape.end.offset;
  take->is_playing = true;
  vl_entry run = vl_take_run_tick(take, &taped.tick.input, take->def.is_live || went_on, is_hashed);
  take->is_playing = false;
  bool is_same = run.tick.outcome == outcome && (!is_hashed || run.tick.hash == taped.tick.hash);
  return play_to_tick(take) && is_same;
}

bool vl_take_play(vl_take *take, vl_tape *tape) {
  vl_tape_free(&take->tape);
  take->tape = *tape;
  *tape = (vl_tape){0};
  take->at = (vl_cursor){0};
  vl_entry first;
  take->checks_hashes =
      vl_tape_read(&take->tape, &take->at, &first) && first.header.hash_edition == VL_HASH_EDITION;
  return play_to_tick(take);
}

/* The start of the game that was being played at a step. */
typedef struct beginning {
  vl_cursor after_tick; /* the last before it, or the header */
  vl_cursor after;
} beginning;

static beginning beginning_of(const vl_tape *tape, uint64_t step) {
  vl_cursor at = {0};
  vl_entry entry;
  vl_tape_read(tape, &at, &entry);
  beginning found = {at, at};
  vl_cursor after_tick = at;
  while (vl_tape_read(tape, &at, &entry) && at.step <= step) {
    if (entry.kind == VL_ENTRY_TICK) {
      after_tick = at;
    } else if (entry.kind == VL_ENTRY_START) {
      found = (beginning){after_tick, at};
    }
  }
  return found;
}

static bool start_over(vl_take *take, const beginning *start) {
  vl_cursor stood = take->at;
  take->at = start->after;
  if (!play_action(take, &(vl_entry){VL_ENTRY_START})) {
    take->at = stood;
    return false;
  }
  return true;
}

bool vl_take_seek(vl_take *take, uint64_t step) {
  const vl_checkpoint *point = vl_checkpoints_find(&take->checkpoints, step);
  bool goes_back = step < take->at.step;
  if (point != NULL && (goes_back || point->at.step > take->at.step)) {
    vl_game_restore(take->game, &point->snapshot);
    take->at = point->at;
    take->is_stuck = false;
    take->wants_restart = false;
  } else if (goes_back) {
    beginning start = beginning_of(&take->tape, step);
    if (!start_over(take, &start)) {
      return false;
    }
  }
  play_to_tick(take);
  return true;
}

void vl_future_extend(vl_tape *future, const vl_tape *tape, vl_cursor from, bool reloads) {
  for (vl_entry entry; vl_tape_read(tape, &from, &entry);) {
    /* In a future, a start does nothing but part the tweaks before it from those after. */
    entry.kind = entry.kind == VL_ENTRY_RELOAD && !reloads ? VL_ENTRY_START : entry.kind;
    if (entry.kind >= VL_ENTRY_START) {
      vl_tape_append(future, &entry);
    }
  }
}

void vl_take_follow(vl_take *take, const vl_tape *tape) {
  vl_future_extend(&take->future, tape, (vl_cursor){0}, false);
}

vl_take *vl_take_again(const vl_take *old, uint64_t step) {
  vl_take *take = vl_take_create(&old->def);
  if (take == NULL) {
    return NULL;
  }
  beginning start = beginning_of(&old->tape, step);
  if (start.after.step > 0) {
    vl_tape_free(&take->tape);
    take->tape = vl_tape_copy(&old->tape, &start.after_tick);
    take->at = take->tape.end;
  }
  vl_future_extend(&take->future, &old->tape, start.after, false);
  vl_future_extend(&take->future, &old->future, old->ahead, false);
  return take;
}
