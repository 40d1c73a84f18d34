#include "tweaker/save.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ask.h"

/* A script that lacks a tuple must be given the whole of it. */
static void write_tuple(FILE *request, const vl_dial *dial, const void *def) {
  const vl_option *tuple = dial->outer.option;
  bool is_tuple = tuple != NULL && tuple->kind == VL_TUPLE;
  vl_dial part = *dial;
  for (uint32_t i = 0; is_tuple && i < tuple->length; i++) {
    part.field.offset = dial->outer.offset + i * vl_value_size(tuple->element);
    vl_value value = vl_dial_read(&part, def);
    (void)fprintf(request, "%s%s", i == 0 ? "{ " : ", ", vl_dial_literal(&part, &value).text);
  }
  (void)fputs(is_tuple ? " }" : "", request);
}

static size_t count_live(const vl_world *world, const vl_type *type) {
  size_t count = 0;
  const void *record = type != NULL ? vl_first_record(world, type) : NULL;
  for (; record != NULL; record = vl_next_record(record)) {
    count++;
  }
  return count;
}

static void write_request_line(FILE *request, const vl_change *change, const vl_world *world,
                               int index) {
  const vl_dial *dial = &change->dial;
  vl_kind kind = dial->field.option->kind;
  const char *form = kind == VL_COLOR ? "color" : "plain";
  bool was_default = true;
  if (change->identity.type != NULL) {
    vl_value initial = vl_dial_read(dial, vl_defaults_of(world, change->identity.type));
    was_default = vl_dial_same(dial, &initial, &change->before);
  }
  (void)fprintf(request, "%d\t%u:%u\t%zu\t%s\t%s\t%d\t%s\t%s\t", index, change->object.index,
                change->object.generation, count_live(world, change->identity.type), dial->path,
                kind == VL_ROTATION ? "rotation" : form, was_default,
                vl_dial_literal(dial, &change->before).text,
                vl_dial_literal(dial, &change->after).text);
  write_tuple(request, dial, vl_subject_of(world, change->object).def);
  (void)putc('\n', request);
}

static bool ask_about(const vl_changes *changes, vl_game *game, const char *function,
                      vl_answer *answer) {
  const vl_world *world = vl_game_world(game);
  *answer = (vl_answer){0};
  char *request = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&request, &size);
  if (stream == NULL) {
    return false;
  }
  for (int i = 0; i < changes->count; i++) {
    if (vl_change_standing(&changes->items[i], world) == VL_CHANGE_HOLDS) {
      write_request_line(stream, &changes->items[i], world, i);
    }
  }
  bool is_answered = fclose(stream) == 0 && vl_ask(game, function, request, answer);
  free(request);
  return is_answered;
}

static int mark_saved(vl_changes *changes, const char *indices) {
  int count = 0;
  for (char *end = NULL; *indices != '\0'; indices = end, count++) {
    changes->items[strtol(indices, &end, 10)].is_saved = true;
  }
  return count;
}

static void write_scripts(vl_changes *changes, vl_answer *answer, const char *folder,
                          vl_save_report *report) {
  for (vl_span script; (script = vl_answer_next(answer)).data != NULL;) {
    vl_span running = vl_answer_next(answer);
    vl_span tweaked = vl_answer_next(answer);
    vl_span indices = vl_answer_next(answer);
    char path[2 * PATH_MAX];
    (void)snprintf(path, sizeof path, "%s%s", folder, script.data);
    const char *failure = vl_amend_file(path, running, tweaked);
    if (failure != NULL) {
      (void)snprintf(report->failure, sizeof report->failure, "%s was not saved: %s", script.data,
                     failure);
    } else {
      (void)snprintf(report->script, sizeof report->script, "%s", script.data);
      report->saved += mark_saved(changes, indices.data);
    }
  }
}

vl_save_report vl_changes_save(vl_changes *changes, vl_game *game, const char *folder) {
  vl_save_report report = {0};
  vl_answer answer;
  if (ask_about(changes, game, "save", &answer)) {
    vl_span left = vl_answer_next(&answer);
    report.left = left.size > 0 ? strdup(left.data) : NULL;
    write_scripts(changes, &answer, folder, &report);
    vl_changes_drop_saved(changes);
  } else {
    (void)snprintf(report.failure, sizeof report.failure, "Nothing was saved: %s",
                   vl_game_error(game));
  }
  vl_answer_free(&answer);
  return report;
}

char *vl_changes_as_lua(const vl_changes *changes, vl_game *game) {
  vl_answer answer;
  char *lua =
      ask_about(changes, game, "copy", &answer) ? strdup(vl_answer_next(&answer).data) : NULL;
  vl_answer_free(&answer);
  return lua;
}
