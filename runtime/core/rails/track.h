/* The records of tracks, carts and wagons. */
#ifndef VOLLEY_CORE_RAILS_TRACK_H
#define VOLLEY_CORE_RAILS_TRACK_H

#include "rails/rule.h"
#include "volley/cart.h"
#include "volley/puzzle.h"
#include "volley/queue.h"
#include "volley/scene.h"

/* The levers' states, which play changes. */
typedef struct vl_levers {
  uint64_t *bits;
  double *flip_times; /* for the picture */
} vl_levers;

typedef struct vl_track {
  vl_rails_def def;
  vl_graph *graph;
  vl_levers levers;
  uint64_t layout_print; /* of the options that the graph comes from */
  vl_pose pose;          /* in the world */
  bool is_displaced;     /* that is not the identity */
  uint32_t moves;        /* counts changes of it */
  /* For the picture alone: */
  vl_report verdict; /* on its puzzle, if it has one, from the levers' first states */
  bool is_judged_at_length;
  uint64_t verdict_until; /* a tick */
} vl_track;

/* A stretch that a cart has run. */
typedef struct vl_leg {
  uint32_t way;
  double from;
  double to;
} vl_leg;

/* A cart's latest arrival. */
typedef struct vl_coming {
  uint32_t way; /* VL_NOWHERE once the cart has been turned or placed */
  uint64_t tick;
  double time;
} vl_coming;

typedef struct vl_cart {
  vl_cart_def def;
  vl_track *track;
  /* It was `distance` along `way` at the time `since`, and runs on at `speed`. */
  uint32_t way;
  uint32_t seen_moves; /* the track's, when the cart was last posed */
  double distance;
  double since;
  double speed;
  double arrival;  /* infinite while it stands */
  vl_array wagons; /* of vl_wagon *, from the front */
  bool is_stopped;
  uint32_t last_stop;
  vl_coming came;
  double turn_time;     /* when a dead end last sent it back */
  uint64_t start_print; /* of the options that placed it */
  double entered;       /* where on `way` it began to run */
  vl_array trail; /* of vl_leg before that, the newest first; only as much as the wagons need */
  double train_length;
} vl_cart;

typedef struct vl_wagon {
  vl_wagon_def def;
  vl_cart *cart;
} vl_wagon;

typedef struct vl_rails_state {
  vl_queue arrivals; /* empty between ticks */
  vl_graph *retired;
} vl_rails_state;

extern const vl_system vl_rails_system;
extern const vl_option vl_rails_options[];
extern const vl_option vl_cart_looks_options[];
extern const char *const vl_at_end_names[];
extern const char *const vl_heading_names[];

/* access.c. NULL, with an error, for anything but a live track. */
vl_track *vl_track_of(vl_world *world, vl_id id);
/* Reports a lever that has just flipped. `cart` may be the zero id. */
bool vl_track_tell(vl_world *world, vl_track *track, uint32_t lever, double time, vl_id cart);
vl_heading vl_track_heading(const vl_track *track, vl_quat rotation);

static inline vl_pose vl_track_place(const vl_track *track, vl_pose local) {
  return track->is_displaced ? vl_pose_mul(track->pose, local) : local;
}

/* solve.c */
bool vl_puzzle_search(vl_world *world, const vl_graph *graph, const uint64_t *levers,
                      const vl_puzzle *puzzle, bool analyzes, vl_report *report);

/* cart.c */
static inline double vl_cart_distance_at(const vl_cart *cart, double time) {
  double length = vl_rail_of(cart->track->graph, cart->way)->length;
  return vl_clamp(cart->distance + cart->speed * (time - cart->since), cart->distance, length);
}
/* Where it is now. */
double vl_cart_distance(const vl_world *world, const vl_cart *cart);
/* Has it run on from a place at a time. */
void vl_cart_set_off(vl_cart *cart, uint32_t way, double distance, double time);
/* Puts it there with no motion, and lays its wagons out behind it. */
void vl_cart_jump(vl_world *world, vl_cart *cart, uint32_t way, double distance);
/* As vl_cart_place and vl_cart_reverse. */
void vl_cart_put(vl_world *world, vl_cart *cart, uint32_t stop, vl_direction direction);
void vl_cart_turn(vl_world *world, vl_cart *cart);
/* The stop of this name, or the track's start for NULL. VL_NOWHERE on failure. */
uint32_t vl_cart_find_start(vl_world *world, const vl_track *track, const char *name);
vl_choice vl_cart_choice(const vl_cart *cart);
/* For a lever that flipped at a time in this tick, which the carts have already run past. */
void vl_carts_redirect(vl_world *world, const vl_track *track, uint32_t lever, double time);

/* cart_tick.c. Makes its pose, and its wagons', their pose for the whole tick. */
void vl_cart_settle(vl_world *world, vl_cart *cart);
/* Poses it and its wagons. */
void vl_cart_show(vl_world *world, vl_cart *cart, double distance);

/* refit.c. Moves the carts of a track, which has a new graph, over from the old one. */
void vl_carts_refit(vl_world *world, vl_track *track, const vl_graph *old);
/* Ends at the track nearest to a pose in the track's space, and faces as nearly that way as it can.
 */
vl_leg vl_nearest_leg(const vl_graph *graph, vl_pose pose);

/* wagon.c. With no memory for the trail, wagons bunch up. */
void vl_trail_add(vl_world *world, vl_cart *cart, double distance);
/* Makes up as much trail as is lacking, and puts the wagons on it. */
void vl_train_lay_out(vl_world *world, vl_cart *cart);
void vl_wagons_show(vl_world *world, const vl_cart *cart, double distance);

/* lever.c */
void vl_lever_bodies_follow(vl_world *world, const vl_track *track);
void vl_lever_bodies_destroy(vl_world *world, vl_id track);

#endif
