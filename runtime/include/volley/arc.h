/* Free flight under gravity, linear drag and wind, as a closed form of time.
 *
 * The acceleration keeps its direction and only fades, by exp(-drag * t). So the distance from any
 * plane is convex or concave in time, and crosses a level at most twice. */
#ifndef VOLLEY_ARC_H
#define VOLLEY_ARC_H

#include "volley/vec3.h"

/* The state at time 0, in metres and seconds. With no acceleration it is a straight line. */
typedef struct vl_arc {
  vl_vec3 position;
  vl_vec3 velocity;
  vl_vec3 acceleration;
  double drag; /* 1/s, not negative */
} vl_arc;

static inline vl_arc vl_arc_launch(vl_vec3 position, vl_vec3 velocity, vl_vec3 gravity, double drag,
                                   vl_vec3 wind) {
  vl_arc arc = {position, velocity, vl_add_scaled(gravity, vl_sub(wind, velocity), drag), drag};
  return arc;
}

/* The same as vl_arc_fall, for a drag above zero. */
double vl_arc_dragged_fall(double drag, double time);

/* How far a unit of starting acceleration has moved it: time^2 / 2 when there is no drag. */
static inline double vl_arc_fall(double drag, double time) {
  return drag > 0 ? vl_arc_dragged_fall(drag, time) : 0.5 * time * time;
}

/* The same flight, with its clock started `time` later. */
static inline vl_arc vl_arc_after(const vl_arc *arc, double time) {
  double fall = vl_arc_fall(arc->drag, time);
  double gain = time - arc->drag * fall;
  vl_arc later = {
      vl_add_scaled(vl_add_scaled(arc->position, arc->velocity, time), arc->acceleration, fall),
      vl_add_scaled(arc->velocity, arc->acceleration, gain),
      vl_scale(arc->acceleration, 1 - arc->drag * gain),
      arc->drag,
  };
  return later;
}

#endif
