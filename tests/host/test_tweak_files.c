/* What "Save" does to the file, and what it leaves of the game and the tweaks. */
#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tweak_fixture.h"

static const char script[] = "volley.salvo { speed = 2 }\n";
static const char tweaked_script[] = "volley.salvo { speed = 3 }\n";

static void tweak_speed(tweak_fixture *fixture) {
  tweak(fixture, object_in(fixture, "salvo"), "speed", 0, 3);
}

static int count_files(const tweak_fixture *fixture) {
  int count = 0;
  DIR *listing = opendir(fixture->folder_path);
  while (readdir(listing) != NULL) {
    count++;
  }
  closedir(listing);
  return count - 2;
}

static void assert_refused(tweak_fixture *fixture, const char *reason, const char *text) {
  assert_contains(fixture->report.failure, reason);
  assert_string_equal(read_back(fixture, "main.lua").bytes, text);
  assert_int_equal(fixture->report.saved, 0);
  assert_int_equal(fixture->changes.count, 1);
  assert_int_equal(count_files(fixture), 2);
}

static void keeps_every_other_byte(void **state) {
  tweak_fixture *fixture = *state;
  char bytes[] = "\xEF\xBB\xBF#!/usr/bin/env volley it's {\r\n-- caf\xE9 100%0a \0 \xE6\x97\xA5\r\n"
                 "volley.salvo {\t speed  =  2 }  \r\n\n-- no last newline";
  write_bytes(fixture, "main.lua", bytes, sizeof bytes - 1);
  start_game(fixture);
  tweak_speed(fixture);
  save_tweaks(fixture);
  *(char *)memchr(bytes, '2', sizeof bytes) = '3';
  vl_file file = read_back(fixture, "main.lua");
  assert_int_equal(file.size, sizeof bytes - 1);
  assert_memory_equal(file.bytes, bytes, file.size);
}

static void keeps_a_link_and_the_permissions(void **state) {
  tweak_fixture *fixture = *state;
  write_text(fixture, "real.lua", script);
  assert_int_equal(chmod(path_to(fixture, "real.lua"), 0750), 0);
  assert_int_equal(symlink("real.lua", path_to(fixture, "main.lua")), 0);
  start_game(fixture);
  tweak_speed(fixture);
  save_tweaks(fixture);
  struct stat status;
  assert_int_equal(lstat(path_to(fixture, "main.lua"), &status), 0);
  assert_true(S_ISLNK(status.st_mode));
  assert_int_equal(stat(path_to(fixture, "real.lua"), &status), 0);
  assert_int_equal(status.st_mode & 07777U, 0750);
  assert_string_equal(read_back(fixture, "real.lua").bytes, tweaked_script);
  assert_int_equal(count_files(fixture), 3);
}

static void refuses_a_file_that_changed_until_it_is_reloaded(void **state) {
  tweak_fixture *fixture = *state;
  static const char edited[] = "volley.salvo { speed = 2 }\n-- more\n";
  start_script(fixture, script);
  tweak_speed(fixture);
  write_text(fixture, "main.lua", edited);
  save_tweaks(fixture);
  assert_refused(fixture, "main.lua was not saved: it has changed", edited);
  assert_true(vl_game_load(fixture->game, (const char *const[]){"main.lua", NULL}));
  save_tweaks(fixture);
  assert_string_equal(read_back(fixture, "main.lua").bytes,
                      "volley.salvo { speed = 3 }\n-- more\n");
}

static void does_not_bring_back_a_deleted_file(void **state) {
  tweak_fixture *fixture = *state;
  start_script(fixture, script);
  tweak_speed(fixture);
  assert_int_equal(unlink(path_to(fixture, "main.lua")), 0);
  save_tweaks(fixture);
  assert_contains(fixture->report.failure, "it has changed");
  assert_int_equal(count_files(fixture), 1);
}

static void refuses_a_read_only_file(void **state) {
  tweak_fixture *fixture = *state;
  start_script(fixture, script);
  tweak_speed(fixture);
  assert_int_equal(chmod(path_to(fixture, "main.lua"), 0444), 0);
  save_tweaks(fixture);
  assert_refused(fixture, "read-only", script);
}

static void loses_nothing_when_there_is_no_room(void **state) {
  tweak_fixture *fixture = *state;
  start_script(fixture, script);
  tweak_speed(fixture);
  struct rlimit usual;
  assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
  (void)signal(SIGXFSZ, SIG_IGN);
  assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max}), 0);
  save_tweaks(fixture);
  assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
  assert_refused(fixture, "main.lua was not saved: File too large", script);
  save_tweaks(fixture);
  assert_string_equal(read_back(fixture, "main.lua").bytes, tweaked_script);
}

static void saves_each_script_and_keeps_what_is_left(void **state) {
  tweak_fixture *fixture = *state;
  write_text(fixture, "guns.lua", script);
  start_script(fixture, "require 'guns'\nvolley.spring { damping = 1, frequency = 1 + 1 }");
  tweak_speed(fixture);
  tweak(fixture, object_in(fixture, "spring"), "damping", 0, 0.5);
  tweak(fixture, object_in(fixture, "spring"), "frequency", 0, 4);
  save_tweaks(fixture);
  assert_int_equal(fixture->report.saved, 2);
  assert_string_equal(read_back(fixture, "guns.lua").bytes, tweaked_script);
  assert_contains(read_back(fixture, "main.lua").bytes, "{ damping = 0.5, frequency = 1 + 1 }");
  assert_string_equal(fixture->report.left, "-- main.lua:2: frequency is not a plain literal\n"
                                            "volley.spring { frequency = 4 }\n");
}

static void an_edit_in_the_file_wins_over_an_older_tweak(void **state) {
  tweak_fixture *fixture = *state;
  static const char edited[] = "volley.salvo { speed = 7 }\n";
  start_script(fixture, script);
  tweak_speed(fixture);
  write_text(fixture, "main.lua", edited);
  assert_true(vl_game_load(fixture->game, (const char *const[]){"main.lua", NULL}));
  save_tweaks(fixture);
  assert_string_equal(read_back(fixture, "main.lua").bytes, edited);
}

static void leaves_the_game_as_it_was_bit_for_bit(void **state) {
  tweak_fixture *fixture = *state;
  start_script(fixture, script);
  tweak_speed(fixture);
  vl_snapshot before = {0};
  vl_snapshot after = {0};
  assert_true(vl_game_save(fixture->game, &before));
  save_tweaks(fixture);
  assert_int_equal(fixture->report.saved, 1);
  assert_true(vl_game_save(fixture->game, &after));
  assert_int_equal(after.size, before.size);
  assert_memory_equal(after.bytes, before.bytes, before.size);
  vl_snapshot_free(&before);
  vl_snapshot_free(&after);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      tweak_test(keeps_every_other_byte),
      tweak_test(keeps_a_link_and_the_permissions),
      tweak_test(refuses_a_file_that_changed_until_it_is_reloaded),
      tweak_test(does_not_bring_back_a_deleted_file),
      tweak_test(refuses_a_read_only_file),
      tweak_test(loses_nothing_when_there_is_no_room),
      tweak_test(saves_each_script_and_keeps_what_is_left),
      tweak_test(an_edit_in_the_file_wins_over_an_older_tweak),
      tweak_test(leaves_the_game_as_it_was_bit_for_bit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
