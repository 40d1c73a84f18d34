/* How a salvo keeps its missiles: in blocks of 16, by field, in order of launch.
 *
 * A missile never moves in memory. Landing only clears its bit, so that a tick touches no missile
 * but those that land in it, and the block stays until its last trail has faded. */
#ifndef VOLLEY_CORE_MISSILES_H
#define VOLLEY_CORE_MISSILES_H

#include <stdalign.h>

#include "math/kernel.h"
#include "volley/bezier.h"
#include "volley/salvo.h"

enum {
  VL_LANES = 16,
  VL_ALL_LANES = (1 << VL_LANES) - 1,
  VL_MISSILE_DRAWS = 7, /* the duration, and three axes at each end */
};

typedef struct vl_missile_block {
  /* All that a position needs: t = (time - epoch - delay) * rate. */
  alignas(VL_CACHE_LINE) float points[4][3][VL_LANES];
  float delay[VL_LANES];
  float rate[VL_LANES];

  double launch[VL_LANES];
  double end[VL_LANES];
  float lead[3][VL_LANES]; /* from the last control point to the third, which homing keeps */
  int32_t index[VL_LANES];
  vl_fire *fire[VL_LANES]; /* valid while it flies */
  vl_id target[VL_LANES];
  vl_id handle[VL_LANES]; /* for `handled` lanes */
  vl_ruler *rulers;       /* for `paced` lanes: the curves as launched. Made when first needed. */
  struct vl_missile_block *next_spare;
} vl_missile_block;

/* What a tick reads of a block. These lie side by side, so that skipping a block is cheap. */
typedef struct vl_flight {
  vl_missile_block *block;
  uint64_t serial; /* counts up through a salvo's flights */
  double epoch;    /* the first launch */
  double next_end; /* no flying missile ends before this */
  double last_end; /* nor after this */
  /* One bit a lane. */
  uint16_t used;
  uint16_t flying;
  uint16_t homing;
  uint16_t paced;   /* at constant speed along the curve */
  uint16_t handled; /* has a handle */
  uint16_t stopped; /* ended on a body in its way */
  uint16_t removed; /* ended with no hit */
  bool is_uniform;  /* every lane has this fire and this target: */
  vl_fire *fire;
  vl_place target;
} vl_flight;

typedef struct vl_salvo {
  vl_salvo_def def;
  vl_gun gun;
  const vl_asset *model;
  vl_array flights; /* of vl_flight */
  uint64_t flight_count;
  bool has_paced; /* ever */
  vl_missile_block *spare;
  /* Missile n takes lane n % 16, and that lane's draws, whatever the blocks are doing. */
  uint64_t launched;
  float draws[VL_MISSILE_DRAWS][VL_LANES];
} vl_salvo;

typedef struct vl_missile {
  vl_flight *flight;
  int lane;
} vl_missile;

/* One end of a curve, with the box that its control point is drawn from. */
typedef struct vl_curve_end {
  float position[3];
  float corner[3];
  float edges[3][3];
} vl_curve_end;

/* What missiles that leave together for one target share. */
typedef struct vl_launch {
  vl_curve_end ends[2];
  float min_height;
  double time;
  float delay;
  double shortest; /* flight time */
  double spread;   /* from that to the longest */
  int32_t first_index;
  vl_fire *fire;
  vl_id target;
} vl_launch;

typedef struct vl_missile_kernels {
  void (*draw_randoms)(uint64_t key, vl_salvo *salvo);
  void (*launch)(vl_missile_block *block, const vl_salvo *salvo, const vl_launch *launch,
                 int first_lane, int count);
  /* Puts the far end of those lanes at `end`. */
  void (*steer)(vl_missile_block *block, unsigned lanes, vec3s end, float min_height);
  /* The flying lanes that end before `limit`. It sets `next_end` for the others. */
  unsigned (*find_ended)(vl_flight *flight, double limit);
  /* Of every flying missile, as if none were paced. */
  void (*positions)(const vl_flight *flights, uint32_t count, double time, vec3s *positions);
} vl_missile_kernels;

VL_DECLARE_KERNELS(vl_missile_kernels);

static inline const vl_missile_kernels *vl_missile_kernels_of(const vl_world *world) {
  return VL_PICK_KERNELS(vl_missile_kernels, vl_world_def_of(world)->simd);
}

static inline uint16_t vl_lane_bit(int lane) {
  return (uint16_t)(1U << (unsigned)lane);
}

/* Takes the lowest lane out of a mask that has one. */
static inline int vl_take_lane(unsigned *lanes) {
  int lane = __builtin_ctz(*lanes);
  *lanes &= *lanes - 1;
  return lane;
}

static inline float vl_salvo_floor(const vl_salvo *salvo) {
  return isnan(salvo->def.min_height) ? -INFINITY : (float)salvo->def.min_height;
}

/* launch.c. Launches the groups that vl_gun_next_group gives. */
bool vl_salvo_launch_due(vl_world *world, vl_salvo *salvo, bool within_tick);

/* missile.c: one missile, in doubles. */
/* As it is stored, with the far end where the target was last seen. */
vl_bezier vl_missile_curve(vl_missile missile);
/* With the far end where the target is at a fraction of this tick. */
vl_bezier vl_missile_curve_at(const vl_world *world, const vl_salvo *salvo, vl_missile missile,
                              double fraction);
double vl_missile_parameter(vl_missile missile, double time);
double vl_missile_time(vl_missile missile, double t);
vl_vec3 vl_missile_velocity(const vl_world *world, vl_missile missile, const vl_bezier *curve,
                            double time);
/* Where it entered the target, as that stands at a fraction of the tick, on the way to its middle.
 */
vl_hit vl_missile_arrival(const vl_world *world, vl_missile missile, const vl_bezier *curve,
                          double fraction);

/* handles.c */
extern const vl_gun_kind vl_salvo_gun_kind;
bool vl_missile_add_handle(vl_world *world, vl_salvo *salvo, vl_missile missile, double time,
                           bool announce);
void vl_missile_move_handle(vl_world *world, vl_missile missile, double time);

/* collide.c. Whether a body ends its flight in this tick, and when. */
bool vl_missile_collide(vl_world *world, const vl_salvo *salvo, vl_missile missile, vl_hit *hit,
                        double *time);

/* fly.c */
extern const vl_system vl_salvo_system;
void vl_flight_retire(vl_salvo *salvo, const vl_flight *flight);

/* draw.c */
void vl_salvo_draw(const vl_world *world, const void *record, vl_scene *scene);

#endif
