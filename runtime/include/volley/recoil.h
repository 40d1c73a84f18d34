/* Recoil: an object in space whose children turn with its output. A kick displaces an angular
 * spring and the output chases that spring, so a muzzle rises in an arc and settles. Both are
 * closed forms of time, so the tick rate changes nothing. Angles are in degrees, and times in
 * seconds. */
#ifndef VOLLEY_RECOIL_H
#define VOLLEY_RECOIL_H

#include "volley/spring.h"

typedef struct vl_kick {
  double yaw;
  double pitch;
} vl_kick;

typedef struct vl_kick_ranges {
  vl_range yaw;
  vl_range pitch;
} vl_kick_ranges;

typedef enum vl_pattern_end {
  VL_PATTERN_LAST,
  VL_PATTERN_LOOP,
  VL_PATTERN_RANDOM,
} vl_pattern_end;

typedef struct vl_bloom {
  bool enabled;
  double per_shot;
  double max;
  double recovery; /* a second, once the hold after a kick is over */
} vl_bloom;

typedef struct vl_recoil_def {
  vl_object_def object;
  vl_kick_ranges strength;
  vl_list pattern; /* of vl_kick, in place of `strength` unless it is empty */
  vl_pattern_end pattern_end;
  vl_spring_tuning tuning;
  double follow;         /* the half-life of the output's chase; 0 is rigid */
  int8_t stack;          /* 1, 0, or -1 to stack only with a pattern */
  double max;            /* of the displacement's size, or VL_NONE */
  double recovery_delay; /* VL_NONE is 0, or 0.15 with a pattern */
  double reset_after;
  vl_bloom bloom;
} vl_recoil_def;

typedef struct vl_recoil_output {
  vl_kick angles;
  double spread;
  int32_t shots; /* since the pattern last started */
} vl_recoil_output;

extern const vl_type vl_recoil_type;
/* A group that reads a vl_kick. */
extern const vl_option vl_kick_option;

vl_recoil_def vl_recoil_default_def(void);
vl_id vl_recoil_create(vl_world *world, const vl_recoil_def *def);

/* At the clock's `now`. All zeros for anything but a live recoil. */
vl_recoil_output vl_recoil_output_of(const vl_world *world, vl_id id);

/* These fail for anything but a live recoil, and for numbers that are not finite. */

/* Kicks it at the clock's `now`, by `scale` times the next of its pattern or a draw from its
 * ranges. `given`, if not NULL, stands in for either. The kick goes to `taken`, if not NULL. */
bool vl_recoil_kick(vl_world *world, vl_id id, const vl_kick *given, double scale, vl_kick *taken);
/* Tells it that the player has changed their aim, which the caller applies in full. The part that
 * opposes the kick is not recovered again, so the view ends on the first aim and not below it. */
bool vl_recoil_compensate(vl_world *world, vl_id id, vl_kick change);
/* Takes what was compensated, and so will never be recovered, out of the output, for the caller to
 * add to its own aim. Without this the aim and the output drift apart, though their sum is right.
 */
bool vl_recoil_rebase(vl_world *world, vl_id id, vl_kick *kept);
/* Puts it at rest, with no bloom, at the start of its pattern. */
bool vl_recoil_reset(vl_world *world, vl_id id);

#endif
