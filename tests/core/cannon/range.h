/* A firing range for tests: it steps a world and writes down what its cannons report. */
#ifndef VOLLEY_TESTS_RANGE_H
#define VOLLEY_TESTS_RANGE_H

#include "core/collision/bodies.h"
#include "volley/cannon.h"

#define LOGGED_HITS 1024

typedef struct shot_log {
  vl_shot_hit hits[LOGGED_HITS]; /* the first so many */
  int hit_count;
  int rests;
  int expiries;
  double rest_time; /* of the last rest, like the next */
  vl_vec3 rest_position;
} shot_log;

/* The defaults, but listening to hits, rests and expiries. */
vl_cannon_def listening_cannon(void);
vl_id make_cannon(vl_world *world, const vl_cannon_def *def);
/* At a velocity; or as it is aimed. */
void throw_shell(vl_world *world, vl_id cannon, vl_vec3 velocity);
void fire_cannon(vl_world *world, vl_id cannon);
vl_prediction predict_throw(vl_world *world, vl_id cannon, vl_vec3 velocity);

/* The rest of a tick that vl_tick_begin began. */
void log_tick(vl_world *world, shot_log *log);
void log_seconds(vl_world *world, double seconds, shot_log *log);
/* Of the one shell in flight, in doubles. */
const vl_shot *only_shell(vl_world *world, vl_id cannon);

/* Integrates a free flight by Runge and Kutta, in equal steps. */
void integrate(const vl_air *air, double seconds, int steps, vl_vec3 *position, vl_vec3 *velocity);

#endif
