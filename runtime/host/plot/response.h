/* How a spring or a recoil answers one standard push. */
#ifndef VOLLEY_HOST_PLOT_RESPONSE_H
#define VOLLEY_HOST_PLOT_RESPONSE_H

#include "volley/recoil.h"

#define VL_RESPONSE_STEPS 400

typedef enum vl_push {
  VL_PUSH_STEP,    /* a spring's target goes from 0 to 1; a recoil gets its typical kick */
  VL_PUSH_IMPULSE, /* a spring at rest is given a velocity of 1 */
} vl_push;

/* A round number of seconds in which it settles, or 0 if the type is neither. */
double vl_response_time(const vl_type *type, const void *def);

/* A spring's value, or a recoil's pitch, at even steps from 0 to `seconds`, which is the longest
 * vl_response_time of those to be compared. False if memory ran out. */
bool vl_response_sample(const vl_type *type, const void *def, vl_push push, double seconds,
                        double values[VL_RESPONSE_STEPS + 1]);

/* The tuning that counts, also where `half_life` gives it. */
vl_spring_tuning vl_tuning_of(const vl_spring_def *def);

/* A new world with a copy of the object, which has no name, parent or owner. The caller destroys
 * the world. NULL on failure. */
vl_world *vl_isolate(const vl_type *type, const void *def, const vl_world_def *world_def,
                     vl_id *copy);

#endif
