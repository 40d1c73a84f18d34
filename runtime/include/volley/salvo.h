/* Salvos of missiles. Each flies one cubic Bezier, which is evaluated and never integrated. */
#ifndef VOLLEY_SALVO_H
#define VOLLEY_SALVO_H

#include "volley/shot.h"

/* A control point: its end of the curve, plus `distance` metres times a draw on each axis. */
typedef struct vl_offset {
  double distance;
  vl_range right;
  vl_range up;
  vl_range forward;
} vl_offset;

typedef enum vl_salvo_axes {
  VL_AXES_AIM,  /* each end's axes face the other end */
  VL_AXES_BODY, /* an end that is an object uses its own */
} vl_salvo_axes;

typedef struct vl_salvo_def {
  vl_object_def object;
  vl_pattern pattern;
  vl_range duration; /* seconds, before dividing by `speed` */
  double speed;
  double flight_speed; /* m/s along the curve, in place of those two; or VL_NONE */
  vl_offset start_offset;
  vl_offset end_offset;
  vl_salvo_axes axes;
  bool homing;
  vl_filter collide;
  double radius;     /* metres */
  double min_height; /* the lowest y of a control point; or VL_NONE */
  vl_looks looks;
  bool on_launch; /* whether to queue vl_launch_event, vl_hit_event and vl_done_event */
  bool on_hit;
  bool on_done;
} vl_salvo_def;

extern const vl_type vl_salvo_type;

vl_salvo_def vl_salvo_default_def(void);
/* The zero id on failure. */
vl_id vl_salvo_create(vl_world *world, const vl_salvo_def *def);

/* Fires at one or more targets, which share the missiles in turn; the first group leaves at once.
 * Within the cooldown it succeeds, and `fire`, which may be NULL, gets a serial of 0. */
bool vl_salvo_fire(vl_world *world, vl_id salvo, vl_place from, const vl_place *targets,
                   uint32_t target_count, vl_fire_id *fire);

/* For the counts, positions, handles, cancelling and clearing of pattern.h; positions are in order
 * of launch. Valid while the salvo lives, and NULL otherwise. */
vl_gun *vl_salvo_gun(const vl_world *world, vl_id salvo);

/* One of the targets that a salvo's fire was given, from 0, while that fire lasts. */
vl_place vl_salvo_target(const vl_world *world, const vl_fire *fire, uint32_t index);

#endif
