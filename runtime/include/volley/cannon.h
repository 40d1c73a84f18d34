/* Cannons. One mover serves their shells, their preview and their solver, so these cannot disagree.
 * Metres, seconds and degrees. */
#ifndef VOLLEY_CANNON_H
#define VOLLEY_CANNON_H

#include "volley/reflection.h"
#include "volley/shot.h"

/* m/s */
#define VL_MAX_MUZZLE_SPEED 1e7
/* Predictions and solutions look at most this many seconds ahead. */
#define VL_MAX_FORESIGHT 600
#define VL_MAX_PREDICTED_POINTS 100000
#define VL_MAX_PREDICTED_HITS 10000

/* What acts on a shell in flight: its acceleration is gravity - drag * (velocity - wind). */
typedef struct vl_air {
  vl_vec3 gravity; /* VL_NONE is the world's */
  double drag;     /* 1/s */
  vl_vec3 wind;
} vl_air;

/* The part of a cannon that its children move with. */
typedef enum vl_cannon_part {
  VL_CANNON_BARREL, /* yaw and pitch */
  VL_CANNON_TURRET, /* yaw alone */
  VL_CANNON_BASE,
} vl_cannon_part;

/* A shell keeps the options that it was fired with, but feels changes in the wind and in the
 * world's gravity. */
typedef struct vl_cannon_def {
  vl_object_def object;
  double yaw; /* both are brought within their limits */
  double pitch;
  vl_range yaw_limits; /* or VL_NONE */
  vl_range pitch_limits;
  double turn_speed;
  vl_cannon_part carries;
  double power; /* an impulse, in N s */
  double mass;  /* kg */
  double barrel;
  double inherit_velocity;
  vl_pattern pattern;
  double spread;
  double radius;
  double lifetime; /* these three may be infinite */
  double bounces;
  double pierce;
  vl_filter collide;
  vl_air air;
  vl_material material;
  vl_looks looks;
  bool visible;
  bool preview;
  bool on_launch; /* whether to queue each kind of event */
  bool on_hit;
  bool on_rest;
  bool on_expire;
  bool on_done;
} vl_cannon_def;

extern const vl_type vl_cannon_type;
/* The payload of each is the vl_id of a shot's handle. */
extern const vl_event_kind vl_rest_event;
extern const vl_event_kind vl_expire_event;

vl_cannon_def vl_cannon_default_def(void);
/* The zero id on failure. Its shells are destroyed with it. */
vl_id vl_cannon_create(vl_world *world, const vl_cannon_def *def);

/* For the counts, positions, handles, cancelling and clearing of pattern.h. Valid while the cannon
 * lives, and NULL otherwise. */
vl_gun *vl_cannon_gun(const vl_world *world, vl_id cannon);

/* Each function below fails on an argument that is out of range, or a cannon that is dead. */

/* Turns at shares, from -1 to 1, of `turn_speed` for this tick. */
bool vl_cannon_turn(vl_world *world, vl_id cannon, double yaw, double pitch);

typedef struct vl_fire_options {
  vl_vec3 velocity; /* in place of the aim, the power and the mount's motion; or VL_NONE */
} vl_fire_options;

extern const vl_option vl_fire_option;

/* The first group leaves at once. Within the cooldown it succeeds, and `fire` gets a serial of 0.
 * `options` and `fire` may be NULL. */
bool vl_cannon_fire(vl_world *world, vl_id cannon, const vl_fire_options *options,
                    vl_fire_id *fire);

typedef struct vl_predict_options {
  double step;    /* seconds between points */
  double steps;   /* VL_NONE covers the lifetime */
  double bounces; /* VL_NONE is the cannon's */
  vl_fire_options fire;
} vl_predict_options;

/* Both lists are valid until the next prediction in this world. */
typedef struct vl_prediction {
  vl_list points; /* of vl_vec3: the muzzle, one every step, and where the shell stops */
  vl_list hits;   /* of vl_shot_hit, with times from the launch */
} vl_prediction;

/* vl_value_default on the first gives the default options. */
extern const vl_option vl_predict_option;
extern const vl_option vl_prediction_option;

/* What a shell fired now, with no spread, would do if every body stood still. */
bool vl_cannon_predict(vl_world *world, vl_id cannon, const vl_predict_options *options,
                       vl_prediction *prediction);

typedef enum vl_arc_choice {
  VL_ARC_LOW,
  VL_ARC_HIGH,
  VL_ARC_ANY, /* the low one if it will do, or else the high one */
} vl_arc_choice;

typedef struct vl_solve_options {
  vl_arc_choice arc;
  vl_vec3 velocity; /* the target's; VL_NONE takes an object's own, and a point stands still */
  bool clear;       /* whether to reject an arc that meets something else first */
} vl_solve_options;

typedef enum vl_aim_status {
  VL_AIM_FOUND,
  VL_AIM_RANGE, /* too far, too near, or not within the lifetime */
  VL_AIM_LIMITS,
  VL_AIM_BLOCKED,
} vl_aim_status;

/* The numbers are 0 if the status is VL_AIM_RANGE. */
typedef struct vl_solution {
  double yaw;
  double pitch;
  double time; /* of the flight */
  vl_aim_status status;
  bool is_aligned; /* set by vl_cannon_aim */
} vl_solution;

extern const vl_option vl_solve_option;
extern const vl_option vl_solution_option;

/* The aim that takes a shell's centre through the target. `options` may be NULL. */
bool vl_cannon_solve(vl_world *world, vl_id cannon, vl_place target,
                     const vl_solve_options *options, vl_solution *solution);
/* The same, and if there is one it turns towards it for this tick. */
bool vl_cannon_aim(vl_world *world, vl_id cannon, vl_place target, const vl_solve_options *options,
                   vl_solution *solution);

/* One of the first two is VL_NONE. */
typedef struct vl_throw_options {
  double time;
  double apex; /* the height of the top of the arc above its start */
  vl_air air;
} vl_throw_options;

extern const vl_option vl_throw_option;

/* The velocity that takes a shell from one point to another. */
bool vl_launch_velocity(vl_world *world, vl_vec3 from, vl_vec3 to, const vl_throw_options *options,
                        vl_vec3 *velocity);

#endif
