#include "volley/arc.h"

#include "collision/descent.h"
#include "collision/fall.h"

#define MAX_NEWTON_STEPS 100
/* Beyond this many time constants, exp(-x) is lost in rounding. */
#define FADED 40

double vl_arc_dragged_fall(double drag, double time) {
  double x = drag * time;
  if (!(x < FADED)) {
    return (time - 1 / drag) / drag;
  }
  int halvings = 0;
  for (; fabs(x) > VL_FALL_SERIES_RANGE; halvings++) {
    x *= 0.5;
  }
  double value = vl_fall_series(x);
  for (; halvings > 0; halvings--) {
    value = vl_fall_doubled(x, value);
    x *= 2;
  }
  return value * time * time;
}

/* The arc's motion along one direction. */
typedef struct profile {
  double height;
  double speed;
  double acceleration;
  double drag;
} profile;

static profile profile_after(const profile *start, double time) {
  double fall = vl_arc_dragged_fall(start->drag, time);
  return (profile){
      .height = start->height + start->speed * time + start->acceleration * fall,
      .speed = start->speed + start->acceleration * (time - start->drag * fall),
  };
}

/* On a convex profile, Newton's steps approach the root from before it. */
static double convex_descent(const profile *start, double end) {
  profile now = *start;
  double time = 0;
  for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
    if (now.speed >= 0 || time > end) {
      return INFINITY;
    }
    double step = now.height / -now.speed;
    time += step;
    if (step <= time * 1e-14) {
      break;
    }
    now = profile_after(start, time);
  }
  return time;
}

/* On a concave one they approach it from after it. Drag only weakens the pull, so the root in a
 * vacuum comes no later than the true one. */
static double concave_descent(const profile *start, double end) {
  double earliest = vl_vacuum_descent(start->height, start->speed, start->acceleration);
  if (earliest > end) {
    return INFINITY;
  }
  profile now = profile_after(start, earliest);
  double time = now.speed < 0 ? vl_min(earliest - now.height / now.speed, end) : end;
  for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
    now = profile_after(start, time);
    if (now.height > 0 && time == end) {
      return INFINITY;
    }
    double step = now.speed < 0 ? now.height / now.speed : 0;
    time -= step;
    if (step <= time * 1e-14) {
      break;
    }
  }
  return vl_max(time, earliest);
}

double vl_dragged_descent(double height, double speed, double acceleration, double drag,
                          double end) {
  profile start = {height, speed, acceleration, drag};
  return acceleration > 0 ? convex_descent(&start, end) : concave_descent(&start, end);
}
