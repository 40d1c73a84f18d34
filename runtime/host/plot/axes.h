/* Fitting a chart's samples into a box, with round numbers along its edges. */
#ifndef VOLLEY_HOST_PLOT_AXES_H
#define VOLLEY_HOST_PLOT_AXES_H

#include "plot/sheet.h"

typedef struct vl_axis {
  double low;
  double high;
  double step; /* between marks, which lie on its multiples */
  double from; /* the pixels at which `low` and `high` lie */
  double to;
} vl_axis;

/* Fills in the first three members of each axis, given the other two. */
void vl_axes_fit(const vl_chart *chart, vl_axis *x, vl_axis *y);

static inline double vl_axis_pixel(const vl_axis *axis, double value) {
  return axis->from + (axis->to - axis->from) * (value - axis->low) / (axis->high - axis->low);
}

#endif
