#include "pacer.h"

#include <time.h>

#include "volley/scalar.h"

/* A slow frame catches up this much, in seconds; beyond it the game slows down instead. */
static const double longest_frame = 0.1;

vl_pacer vl_pacer_start(double tick_rate, double now) {
  return (vl_pacer){tick_rate, now, 1};
}

int vl_pacer_advance(vl_pacer *pacer, double now, double speed) {
  double elapsed = vl_clamp(now - pacer->last_time, 0, longest_frame);
  double due = pacer->fraction + elapsed * speed * pacer->tick_rate;
  pacer->last_time = now;
  pacer->fraction = due - floor(due);
  return (int)due;
}

double vl_steady_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
