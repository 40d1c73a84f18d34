/* A sheet of charts, as plain samples, and its two formats. Nothing here fails on the way: once
 * memory runs out the functions give and accept NULL, and the sheet notes it. */
#ifndef VOLLEY_HOST_PLOT_SHEET_H
#define VOLLEY_HOST_PLOT_SHEET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct vl_sheet vl_sheet;

typedef struct vl_sample {
  double time; /* seconds; NaN if it has none */
  double x;
  double y;
  const char *label; /* written beside it; or NULL */
} vl_sample;

typedef enum vl_pen_style {
  VL_PEN_LINE,
  VL_PEN_THIN,
  VL_PEN_WIDE,
  VL_PEN_DOTS,
  VL_PEN_RINGS,
} vl_pen_style;

/* Any number from 0 up is a colour too. */
enum {
  VL_INK_GREY = -1,
  VL_INK_BLUE,
  VL_INK_ORANGE,
  VL_INK_GREEN,
  VL_INK_RED,
  VL_INK_WHITE = 11,
};

typedef struct vl_series {
  const char *object;
  const char *name;
  const char *legend; /* NULL keeps it out of the legend */
  vl_pen_style pen;
  int ink;

  vl_sheet *sheet;
  vl_sample *samples;
  size_t count;
  size_t capacity;
  struct vl_series *next;
} vl_series;

typedef struct vl_chart {
  const char *title;
  const char *subtitle; /* may be NULL */
  const char *x_axis;   /* with its unit, as in "time (s)" */
  const char *y_axis;
  bool is_to_scale; /* a unit is as long on both axes */
  bool is_y_down;
  bool is_grounded; /* what height it has to spare goes above the samples */
  bool is_large;    /* it takes a row of its own */

  vl_sheet *sheet;
  vl_series *first;
  vl_series *last;
  struct vl_chart *next;
} vl_chart;

/* All zeros is empty. */
struct vl_sheet {
  vl_chart *first;
  vl_chart *last;
  struct vl_sheet_text *texts;
  bool lacks_memory;
};

void vl_sheet_free(vl_sheet *sheet);

/* A text that lasts as long as the sheet, as all the texts in it must. Never NULL. */
const char *vl_sheet_text(vl_sheet *sheet, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Each adds a copy of its last argument, of which only the first group of members is read. */
vl_chart *vl_sheet_add(vl_sheet *sheet, vl_chart chart);
vl_series *vl_chart_add(vl_chart *chart, vl_series series);
void vl_series_add(vl_series *series, vl_sample sample);

/* The same sheet gives the same bytes. The caller checks the stream for errors. */
void vl_sheet_write_svg(const vl_sheet *sheet, FILE *stream);
void vl_sheet_write_csv(const vl_sheet *sheet, FILE *stream);

#endif
