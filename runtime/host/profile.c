#include "profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pacer.h"

static bool is_row_of(const vl_profile_row *row, const vl_activity *activity) {
  return row->line == activity->line &&
         strncmp(row->name, activity->name, sizeof row->name - 1) == 0 &&
         strncmp(row->file, activity->file != NULL ? activity->file : "", sizeof row->file - 1) ==
             0;
}

static vl_profile_row *row_for(vl_profile_tally *tally, const vl_activity *activity) {
  for (uint32_t i = 0; i < tally->row_count; i++) {
    if (is_row_of(&tally->rows[i], activity)) {
      return &tally->rows[i];
    }
  }
  if (tally->row_count < VL_PROFILE_ROWS) {
    vl_profile_row *row = &tally->rows[tally->row_count++];
    *row = (vl_profile_row){"the rest"};
    if (tally->row_count < VL_PROFILE_ROWS) {
      row->line = activity->line;
      (void)snprintf(row->name, sizeof row->name, "%s", activity->name);
      (void)snprintf(row->file, sizeof row->file, "%s",
                     activity->file != NULL ? activity->file : "");
    }
  }
  return &tally->rows[tally->row_count - 1];
}

/* All the time until the next call goes to this activity. */
static void note_activity(vl_observer *observer, const vl_activity *activity) {
  vl_profile *profile = (vl_profile *)observer;
  double now = vl_steady_time();
  if (profile->running != NULL) {
    profile->running->seconds += now - profile->running_since;
  } else {
    profile->tick_start = now;
  }
  profile->running_since = now;
  if (activity == NULL) {
    profile->history[profile->ticks++ % VL_PROFILE_TICKS] = (float)(now - profile->tick_start);
    profile->tally.ticks++;
    profile->running = NULL;
    return;
  }
  if (profile->running == NULL || !is_row_of(profile->running, activity)) {
    profile->running = row_for(&profile->tally, activity);
  }
  profile->running->calls++;
}

void vl_profile_switch(vl_profile *profile, bool is_on) {
  memset(profile, 0, sizeof *profile);
  profile->observer.begins = is_on ? note_activity : NULL;
}

static int compare_rows(const void *a, const void *b) {
  double first = ((const vl_profile_row *)a)->seconds;
  double second = ((const vl_profile_row *)b)->seconds;
  return (first < second) - (first > second);
}

void vl_profile_take(vl_profile *profile, vl_profile_tally *tally) {
  *tally = profile->tally;
  qsort(tally->rows, tally->row_count, sizeof tally->rows[0], compare_rows);
  profile->tally.row_count = 0;
  profile->tally.ticks = 0;
  profile->running = NULL;
}

static int compare_times(const void *a, const void *b) {
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

vl_tick_times vl_profile_tick_times(const vl_profile *profile) {
  uint32_t count = profile->ticks < VL_PROFILE_TICKS ? (uint32_t)profile->ticks : VL_PROFILE_TICKS;
  if (count == 0) {
    return (vl_tick_times){0};
  }
  float sorted[VL_PROFILE_TICKS];
  memcpy(sorted, profile->history, sizeof sorted);
  qsort(sorted, count, sizeof sorted[0], compare_times);
  double total = 0;
  for (uint32_t i = 0; i < count; i++) {
    total += sorted[i];
  }
  return (vl_tick_times){count, total / count, sorted[(count * 99 + 99) / 100 - 1],
                         sorted[count - 1]};
}
