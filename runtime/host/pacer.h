/* How many ticks real time calls for, and which moment of the last one to draw. */
#ifndef VOLLEY_HOST_PACER_H
#define VOLLEY_HOST_PACER_H

typedef struct vl_pacer {
  double tick_rate;
  double last_time;
  double fraction; /* of the last tick: what to draw now */
} vl_pacer;

/* Times are in seconds, on any steady clock. The first tick is due at once. */
vl_pacer vl_pacer_start(double tick_rate, double now);

/* The number of ticks to run now. `speed` is game seconds for each real one. Time lost to a stall
 * is not made up. */
int vl_pacer_advance(vl_pacer *pacer, double now, double speed);

double vl_steady_time(void);

#endif
