#include "tweak_fixture.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "replay/tweak.h"

int open_tweak_fixture(void **state) {
  tweak_fixture *fixture = calloc(1, sizeof *fixture);
  *state = fixture;
  char made[] = "/tmp/volley-tweak-XXXXXX";
  if (fixture == NULL || mkdtemp(made) == NULL) {
    return -1;
  }
  (void)snprintf(fixture->folder_path, sizeof fixture->folder_path, "%s/", made);
  fixture->folder = vl_folder_open(made);
  write_text(fixture, "start.lua", "volley = require 'volley'\nrequire 'main'\n");
  return 0;
}

int close_tweak_fixture(void **state) {
  tweak_fixture *fixture = *state;
  DIR *listing = opendir(fixture->folder_path);
  for (const struct dirent *entry = NULL; (entry = readdir(listing)) != NULL;) {
    (void)unlinkat(dirfd(listing), entry->d_name, 0);
  }
  closedir(listing);
  int status = rmdir(fixture->folder_path);
  vl_game_destroy(fixture->game);
  vl_folder_close(fixture->folder);
  free(fixture->report.left);
  free(fixture);
  return status;
}

const char *path_to(tweak_fixture *fixture, const char *name) {
  (void)snprintf(fixture->path, sizeof fixture->path, "%.63s%.63s", fixture->folder_path, name);
  return fixture->path;
}

void write_bytes(tweak_fixture *fixture, const char *name, const char *bytes, size_t size) {
  FILE *file = fopen(path_to(fixture, name), "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(bytes, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

void write_text(tweak_fixture *fixture, const char *name, const char *text) {
  write_bytes(fixture, name, text, strlen(text));
}

vl_file read_back(tweak_fixture *fixture, const char *name) {
  vl_file file = vl_folder_read(fixture->folder, name);
  assert_non_null(file.bytes);
  return file;
}

static vl_file read_for_game(void *fixture, const char *name) {
  return vl_folder_read(((tweak_fixture *)fixture)->folder, name);
}

void start_game(tweak_fixture *fixture) {
  vl_game_def def = vl_game_default_def();
  def.script = "start.lua";
  def.world.files = (vl_file_source){read_for_game, fixture};
  vl_game *old = fixture->game;
  fixture->game = vl_game_create(&def);
  vl_game_destroy(old);
  fixture->changes.count = 0;
  if (!vl_game_load(fixture->game, NULL)) {
    fail_msg("%s", vl_game_error(fixture->game));
  }
}

void start_script(tweak_fixture *fixture, const char *text) {
  write_text(fixture, "main.lua", text);
  start_game(fixture);
}

static bool apply_as_input(void *fixture, vl_id object, vl_field field, const void *value) {
  vl_world *world = vl_game_world(((tweak_fixture *)fixture)->game);
  vl_tweak input;
  return vl_tweak_describe(world, object, field, value, &input) && vl_tweak_apply(world, &input);
}

vl_tweak_sink sink_of(tweak_fixture *fixture) {
  return (vl_tweak_sink){apply_as_input, fixture};
}

vl_id object_in(const tweak_fixture *fixture, const char *name) {
  const vl_world *world = vl_game_world(fixture->game);
  vl_id found = vl_find(world, name);
  vl_list types = vl_registered_types(world);
  for (uint32_t i = 0; i < types.count && !vl_id_is_set(found); i++) {
    const vl_type *type = ((const vl_type *const *)types.items)[i];
    const void *record = strcmp(type->name, name) == 0 ? vl_first_record(world, type) : NULL;
    found = record != NULL ? vl_id_of(record) : found;
  }
  assert_true(vl_id_is_set(found));
  return found;
}

static bool is_path(const char *marked, const char *path) {
  for (; *marked != '\0'; marked++) {
    if (*marked != '*' && *marked != *path++) {
      return false;
    }
  }
  return *path == '\0';
}

static vl_dial dial_at(const vl_subject *subject, const char *path) {
  vl_dials dials;
  vl_dials_of(subject->type, &dials);
  int index = 0;
  while (index < dials.count - 1 && !is_path(dials.items[index].path, path)) {
    index++;
  }
  assert_true(is_path(dials.items[index].path, path));
  return dials.items[index];
}

void tweak(tweak_fixture *fixture, vl_id object, const char *path, int part, double number) {
  vl_world *world = vl_game_world(fixture->game);
  vl_subject subject = vl_subject_of(world, object);
  vl_dial dial = dial_at(&subject, path);
  vl_value value = vl_dial_shown(&dial, world, &subject);
  vl_numbers numbers = vl_dial_numbers(&dial, &value);
  numbers.parts[part] = number;
  if (vl_dial_is_flag(&dial)) {
    value.boolean = number != 0;
  } else if (numbers.count == 0) {
    value.integer = (int32_t)number;
  } else {
    value = vl_dial_value(&dial, &numbers);
  }
  if (!vl_changes_make(&fixture->changes, world, sink_of(fixture), object, dial, value)) {
    fail_msg("%s: %s", path, vl_error(world));
  }
}

double number_at(const tweak_fixture *fixture, vl_id object, const char *path, int part) {
  const vl_world *world = vl_game_world(fixture->game);
  vl_subject subject = vl_subject_of(world, object);
  vl_dial dial = dial_at(&subject, path);
  vl_value value = vl_dial_shown(&dial, world, &subject);
  if (vl_dial_is_flag(&dial)) {
    return *(int8_t *)&value;
  }
  vl_numbers numbers = vl_dial_numbers(&dial, &value);
  return numbers.count == 0 ? value.integer : numbers.parts[part];
}

void save_tweaks(tweak_fixture *fixture) {
  free(fixture->report.left);
  fixture->report = vl_changes_save(&fixture->changes, fixture->game, fixture->folder_path);
}
