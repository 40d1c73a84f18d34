/* Where the time of ticks goes: to which systems and which callbacks. It lies outside the game, and
 * changes no result. */
#ifndef VOLLEY_HOST_PROFILE_H
#define VOLLEY_HOST_PROFILE_H

#include "volley/world.h"

#define VL_PROFILE_ROWS 256
#define VL_PROFILE_TICKS 600

typedef struct vl_profile_row {
  char name[32];
  char file[64]; /* empty for a system */
  int line;
  uint64_t calls;
  double seconds;
} vl_profile_row;

/* What some ticks cost. Once the rows run out, the last takes all that is left. */
typedef struct vl_profile_tally {
  vl_profile_row rows[VL_PROFILE_ROWS];
  uint32_t row_count;
  uint64_t ticks;
} vl_profile_tally;

/* All zeros is off. Give a world the address of `observer`. */
typedef struct vl_profile {
  vl_observer observer;
  vl_profile_tally tally;
  float history[VL_PROFILE_TICKS]; /* seconds; tick n is at n % VL_PROFILE_TICKS */
  uint64_t ticks;
  vl_profile_row *running; /* NULL between ticks */
  double running_since;
  double tick_start;
} vl_profile;

/* Between ticks. Either way it forgets all that it knew. */
void vl_profile_switch(vl_profile *profile, bool is_on);

/* Between ticks. Moves what was counted since the last call into `tally`, dearest first. */
void vl_profile_take(vl_profile *profile, vl_profile_tally *tally);

/* In seconds, over the ticks of the history. */
typedef struct vl_tick_times {
  uint32_t count;
  double mean;
  double p99;
  double worst;
} vl_tick_times;

vl_tick_times vl_profile_tick_times(const vl_profile *profile);

#endif
