/* What the parts of the plotter share. */
#ifndef VOLLEY_HOST_PLOT_FIGURES_H
#define VOLLEY_HOST_PLOT_FIGURES_H

#include "plot/plotter.h"

/* The objects of one kind that are to be plotted. */
typedef struct vl_plotted {
  vl_id ids[VL_MOST_PLOTTED];
  const char *names[VL_MOST_PLOTTED]; /* the sheet's */
  int count;
} vl_plotted;

/* Each adds its charts, and on failure sets the world's error. */
bool vl_plot_springs(vl_plotter *plotter, vl_world *world, const vl_plotted *springs);
bool vl_plot_recoils(vl_plotter *plotter, vl_world *world, const vl_plotted *recoils);
/* These may do as they like with the world, which is put back afterwards. */
bool vl_plot_salvo(vl_plotter *plotter, vl_world *world, vl_id salvo, const char *name);
bool vl_plot_cannon(vl_plotter *plotter, vl_world *world, vl_id cannon, const char *name);
bool vl_plot_track(vl_plotter *plotter, vl_world *world, vl_id track, const char *name);

void vl_watch_salvos(vl_plotter *plotter, const vl_world *world);
/* Adds a sample, if the object is there. False, after vl_plotter_fail, if it has no such number. */
bool vl_follow(vl_plotter *plotter, const vl_world *world, vl_followed *followed);

bool vl_plotter_fail(vl_plotter *plotter, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A flight, from the side and from above. */
typedef struct vl_flight_views {
  vl_vec3 origin;
  vl_vec3 ahead; /* level, and of unit length */
  vl_chart *side;
  vl_chart *above; /* may be NULL */
} vl_flight_views;

/* One series in each. */
typedef struct vl_flight_series {
  vl_series *side;
  vl_series *above;
} vl_flight_series;

/* With no charts yet. */
vl_flight_views vl_flight_views_along(vl_vec3 origin, vl_vec3 direction);
vl_chart *vl_side_chart(vl_sheet *sheet, const char *title, const char *subtitle);
vl_chart *vl_above_chart(vl_sheet *sheet, const char *name);
vl_flight_series vl_flight_add(const vl_flight_views *views, vl_series series);
void vl_flight_sample(const vl_flight_views *views, vl_flight_series series, double time,
                      vl_vec3 point, const char *label);

#endif
