/* Making takes, and recording them. */
#include <stdlib.h>
#include <string.h>

#include "pacer.h"
#include "replay/take_internal.h"

static vl_file read_for_game(void *user, const char *path) {
  vl_take *take = user;
  const vl_file_source *files = &take->def.game.world.files;
  vl_file file = files->read(files->user, path);
  if (take->is_playing) {
    return vl_tape_file(&take->tape, path, take->at.offset, file);
  }
  if (take->fallback > 0) {
    file = vl_tape_file(&take->tape, path, take->fallback, file);
  }
  if (take->def.keeps_tape && take->at.offset == take->tape.end.offset) {
    vl_tape_note_file(&take->tape, path, file);
    take->at = take->tape.end;
  }
  return file;
}

void vl_take_note_file(vl_take *take, const char *path) {
  const vl_file_source *files = &take->def.game.world.files;
  bool is_at_end = take->at.offset == take->tape.end.offset;
  if (take->def.keeps_tape) {
    vl_tape_note_file(&take->tape, path, files->read(files->user, path));
    take->at = is_at_end ? take->tape.end : take->at;
  }
}

static void write_for_game(void *user, vl_stream stream, const char *bytes, size_t size) {
  const vl_take *take = user;
  if (!take->is_muted) {
    take->def.game.write(take->def.game.write_user, stream, bytes, size);
  }
}

static vl_game *new_game(vl_take *take) {
  vl_game_def def = take->def.game;
  def.world.files = (vl_file_source){read_for_game, take};
  def.write = write_for_game;
  def.write_user = take;
  return vl_game_create(&def);
}

static void record(vl_take *take, const vl_entry *entry) {
  if (take->def.keeps_tape) {
    vl_tape_append(&take->tape, entry);
    take->at = take->tape.end;
  }
}

vl_take *vl_take_create(const vl_take_def *def) {
  vl_take *take = calloc(1, sizeof *take);
  if (take == NULL) {
    return NULL;
  }
  take->def = *def;
  take->is_stuck = true;
  take->game = new_game(take);
  vl_header header = {VL_HASH_EDITION,
                      def->game.world.seed,
                      def->game.world.tick_rate,
                      {def->release, strlen(def->release)},
                      {def->game.script, strlen(def->game.script)},
                      vl_list_join(def->game.args)};
  record(take, &(vl_entry){VL_ENTRY_HEADER, .header = header});
  free((char *)header.args.bytes);
  if (take->game == NULL) {
    vl_take_destroy(take);
    return NULL;
  }
  return take;
}

void vl_take_destroy(vl_take *take) {
  if (take != NULL) {
    vl_game_destroy(take->game);
    vl_checkpoints_cut(&take->checkpoints, 0);
    vl_tape_free(&take->tape);
    vl_tape_free(&take->future);
    free(take);
  }
}

static void report(const vl_take *take, const char *error) {
  if (take->def.report != NULL && !take->is_muted && take->fallback == 0) {
    take->def.report(take->def.report_user, error);
  }
}

bool vl_take_run_load(vl_take *take, bool is_fresh, const char *const *saved) {
  vl_game *game = is_fresh && vl_game_is_loaded(take->game) ? new_game(take) : take->game;
  bool is_loaded = game != NULL && vl_game_load(game, saved);
  const char *failure = game != NULL ? vl_game_error(game) : "not enough memory to start a game";
  report(take, is_loaded ? NULL : failure);
  if (game != take->game) {
    vl_game_destroy(is_loaded ? take->game : game);
  }
  if (is_loaded) {
    vl_checkpoints_cut(&take->checkpoints, is_fresh ? 0 : SIZE_MAX);
    take->game = game;
    take->is_stuck = false;
    take->wants_restart = vl_game_requests(game).restart;
  }
  return is_loaded;
}

vl_entry vl_take_run_tick(vl_take *take, const vl_input *input, bool finish, bool is_hashed) {
  bool has_failed = !vl_game_tick(take->game, input, finish);
  if (has_failed) {
    take->is_stuck = true;
    report(take, vl_game_error(take->game));
  }
  vl_lua_requests requests = vl_game_requests(take->game);
  take->wants_restart = requests.restart;
  is_hashed &= !has_failed;
  unsigned outcome = (is_hashed ? VL_TICK_HASHED : 0) | (has_failed ? VL_TICK_FAILED : 0) |
                     (requests.restart ? VL_TICK_RESTARTS : 0) |
                     (requests.quit ? VL_TICK_QUITS : 0);
  uint32_t hash = is_hashed ? (uint32_t)vl_game_hash(take->game) : 0;
  return (vl_entry){VL_ENTRY_TICK, .tick = {outcome, hash, *input}};
}

/* With the files as the last good load found them. The error that led here stays the last told. */
static bool restart_on_good_files(vl_take *take) {
  if (!take->def.is_live || !vl_game_is_loaded(take->game)) {
    return false;
  }
  take->fallback = vl_tape_last_load(&take->tape);
  bool is_loaded = take->fallback > 0 && vl_take_run_load(take, true, NULL);
  take->fallback = 0;
  return is_loaded;
}

/* A restart that fails even so leaves the old game, stuck, and is tried again at the next load. */
static bool record_load(vl_take *take, const char *const *saved) {
  bool is_fresh = take->wants_restart || !vl_game_is_loaded(take->game);
  if (!vl_take_run_load(take, is_fresh, is_fresh ? NULL : saved) &&
      !(is_fresh && restart_on_good_files(take))) {
    take->is_stuck |= is_fresh;
    return false;
  }
  vl_bytes list = vl_list_join(saved);
  record(take, &(vl_entry){is_fresh ? VL_ENTRY_START : VL_ENTRY_RELOAD, .saved = list});
  free((char *)list.bytes);
  return !take->wants_restart || vl_game_requests(take->game).quit || record_load(take, NULL);
}

static bool record_tweak(vl_take *take, const vl_tweak *tweak) {
  bool is_applied = vl_tweak_apply(vl_game_world(take->game), tweak);
  if (is_applied) {
    record(take, &(vl_entry){VL_ENTRY_TWEAK, .tweak = *tweak});
  }
  return is_applied;
}

/* Once one tweak of a drag is stale, so are the rest, even if they pass through the new value. */
static void follow_tweak(vl_take *take, const vl_tweak *tweak) {
  for (int i = 0; i < take->stale_count; i++) {
    if (vl_tweak_has_same_target(&take->stale[i], tweak)) {
      return;
    }
  }
  if (!record_tweak(take, tweak) && take->stale_count < VL_MOST_STALE_TWEAKS) {
    take->stale[take->stale_count++] = *tweak;
  }
}

/* Runs what comes before the future's next tick. */
static void follow_to_tick(vl_take *take) {
  vl_entry entry;
  for (vl_cursor next = take->ahead;
       vl_tape_read(&take->future, &next, &entry) && entry.kind != VL_ENTRY_TICK;) {
    take->ahead = next;
    if (entry.kind == VL_ENTRY_TWEAK) {
      follow_tweak(take, &entry.tweak);
    } else if (entry.kind == VL_ENTRY_RELOAD) {
      const char **saved = vl_list_split(entry.saved);
      record_load(take, saved);
      free(saved);
    }
    take->stale_count = entry.kind == VL_ENTRY_TWEAK ? take->stale_count : 0;
  }
}

static void record_tick(vl_take *take, const vl_input *live) {
  vl_entry ahead;
  follow_to_tick(take);
  bool is_ahead = vl_tape_read(&take->future, &take->ahead, &ahead);
  vl_entry tick = vl_take_run_tick(take, is_ahead ? &ahead.tick.input : live, take->def.is_live,
                                   take->def.keeps_hashes);
  record(take, &tick);
  bool goes_on = (tick.tick.outcome & VL_TICK_QUITS) == 0 && (take->def.is_live || !take->is_stuck);
  if (take->wants_restart && goes_on) {
    record_load(take, NULL);
  }
  if (is_ahead) {
    follow_to_tick(take);
  }
}

bool vl_take_can_step(const vl_take *take) {
  return !take->is_stuck || take->at.step < take->tape.end.step;
}

bool vl_take_step(vl_take *take, const vl_input *live) {
  double start = take->def.keeps_checkpoints ? vl_steady_time() : 0;
  bool is_same = true;
  if (take->at.step < take->tape.end.step) {
    is_same = vl_take_play_tick(take);
  } else if (!take->is_stuck) {
    record_tick(take, live);
  }
  if (take->def.keeps_checkpoints && !take->is_stuck && is_same) {
    vl_checkpoints_offer(&take->checkpoints, take->game, &take->at, vl_steady_time() - start);
  }
  return is_same;
}

void vl_take_cut(vl_take *take) {
  vl_tape_cut(&take->tape, &take->at);
  vl_checkpoints_cut(&take->checkpoints, take->at.offset);
  vl_tape_free(&take->future);
  take->ahead = (vl_cursor){0};
  take->stale_count = 0;
}

/* Turns the rest of the tape into input that has yet to be run. */
static void branch(vl_take *take) {
  if (take->at.offset < take->tape.end.offset) {
    vl_tape future = {0};
    vl_future_extend(&future, &take->tape, take->at, true);
    vl_future_extend(&future, &take->future, take->ahead, true);
    vl_take_cut(take);
    take->future = future;
  }
}

bool vl_take_load(vl_take *take, const char *const *saved) {
  branch(take);
  bool is_loaded = record_load(take, saved);
  if (is_loaded) {
    follow_to_tick(take);
  }
  return is_loaded;
}

bool vl_take_tweak(vl_take *take, const vl_tweak *tweak) {
  branch(take);
  return record_tweak(take, tweak);
}

uint64_t vl_take_length(const vl_take *take) {
  return take->tape.end.step + take->future.end.step - take->ahead.step;
}
