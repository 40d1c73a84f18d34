/* The barrage that both sides fly. */
#ifndef VOLLEY_BENCH_STAGE_H
#define VOLLEY_BENCH_STAGE_H

#include "level.h"

#define SITES 4001
#define FIRES_PER_TICK 50
#define SHELLS_PER_FIRE 10
#define WARM_TICKS 360
#define TICKS 600
#define LAUNCHES (FIRES_PER_TICK * SHELLS_PER_FIRE * TICKS)
#define LIFETIME 6.0
#define PITCH 58.0
#define SPREAD 20.0
/* Target i swings along (cos i, 0, sin i), by the sine of the time, this far over site i. */
#define TARGET_HEIGHT 12.0
#define TARGET_SWAY 8.0

typedef struct site {
  vl_vec3 position;
  double yaw;
  double power;
} site;

typedef struct scenario {
  const char *row; /* in the log */
  const char *name;
  double radius;
  int targets;
} scenario;

/* One shell, as Volley's recorded run launched it. */
typedef struct launch {
  int tick;
  vl_vec3 position;
  vl_vec3 velocity;
  vl_vec3 ours; /* where each side says that it hit; NaN if it did not */
  vl_vec3 theirs;
} launch;

typedef struct timing {
  double seconds;
  double shell_ticks;
  double hits;
} timing;

void choose_sites(const level *place, site *sites);
/* Writes level.lua and level.obj in the working folder. */
void write_stage(const level *place, const site *sites);

/* Runs barrage.lua, and records it if `launches` is not NULL. */
timing run_volley(const scenario *scene, launch *launches);
/* Flies every `stride`th launch, a segment a tick: rays through Embree, spheres through Bullet. */
timing run_peer(const level *place, const site *sites, const scenario *scene, launch *launches,
                int stride);

#endif
