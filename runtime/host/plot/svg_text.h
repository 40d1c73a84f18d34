/* Any bytes as the text of an SVG element. Widths are in units of the letters' size, and are
 * guesses, since the reader's font is unknown. */
#ifndef VOLLEY_HOST_PLOT_SVG_TEXT_H
#define VOLLEY_HOST_PLOT_SVG_TEXT_H

#include <stdio.h>

/* Opens the element. `more` is further attributes, each after a space. */
void vl_svg_begin_text(FILE *stream, double x, double y, const char *ink, const char *more);
/* Writes as much as fits in `room`, and closes the element. */
void vl_svg_end_text(FILE *stream, const char *text, double room);
double vl_svg_text_width(const char *text);

#endif
