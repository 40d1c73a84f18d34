/* Turning a game's objects into charts. */
#ifndef VOLLEY_HOST_PLOT_PLOTTER_H
#define VOLLEY_HOST_PLOT_PLOTTER_H

#include "ask.h"
#include "plot/sheet.h"
#include "volley/pattern.h"

enum {
  VL_MOST_PLOTTED = 12, /* of one kind */
  VL_MOST_TRACES = 12,
  VL_MOST_WATCHED_SALVOS = 256,
  VL_MOST_PLOTTED_TARGETS = 16,
};

/* Where a salvo was last seen to fire from, and at. */
typedef struct vl_salvo_ends {
  vl_id salvo;
  vl_place from;
  vl_place targets[VL_MOST_PLOTTED_TARGETS];
  uint32_t target_count;
} vl_salvo_ends;

/* A field that is followed through the run. */
typedef struct vl_followed {
  const char *path; /* "arm.current_length" */
  vl_chart *chart;
  vl_series *series;
} vl_followed;

/* Set the first three members, and leave the rest as zeros. Lists are parted by commas. */
typedef struct vl_plotter {
  const char *only;   /* names and kinds; NULL is all, unless there are fields */
  const char *fields; /* to follow; or NULL */
  double interval;    /* seconds between the shots of a spray */

  vl_sheet sheet;
  int left_out; /* objects beyond the most of their kind */
  char error[512];

  vl_captions captions;
  vl_salvo_ends ends[VL_MOST_WATCHED_SALVOS];
  int end_count;
  vl_followed followed[VL_MOST_TRACES];
  int followed_count;
  double time;
} vl_plotter;

/* These return false with the cause in `error`. Call the first once the game is loaded, the second
 * after each tick, and the third at the end, when it fills the sheet. None changes the game. */
bool vl_plotter_begin(vl_plotter *plotter, vl_game *game);
bool vl_plotter_watch(vl_plotter *plotter, const vl_world *world);
bool vl_plotter_finish(vl_plotter *plotter, vl_game *game);
void vl_plotter_free(vl_plotter *plotter);

#endif
