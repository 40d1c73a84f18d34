/* Setting UTF-8 text in lines. Lengths are in units of the letters' size. */
#ifndef VOLLEY_VIEW_TEXT_H
#define VOLLEY_VIEW_TEXT_H

#include "render/glyphs.h"

#define VL_LINE_HEIGHT 1.3F
#define VL_BASELINE 1.01F /* below the top of a line */

typedef struct vl_text_style {
  vl_glyphs *glyphs;
  int resolution;
  float wrap;   /* the longest line, or 0 for no limit */
  float column; /* where a line's first tab leads */
} vl_text_style;

/* Walks one line:
 *   for (vl_pen pen = {line.begin}; vl_pen_advance(&style, &pen, line.end);) use(pen.glyph); */
typedef struct vl_pen {
  const char *next;
  const vl_glyph *glyph;
  float x;   /* of that glyph */
  float end; /* of its advance */
} vl_pen;

typedef struct vl_text_line {
  const char *begin;
  const char *end;
  const char *rest; /* the next line, or NULL after the last */
  float width;
} vl_text_line;

vl_text_style vl_text_style_of(vl_glyphs *glyphs, const char *text, int resolution, float wrap);
vl_text_line vl_text_line_at(const vl_text_style *style, const char *begin);
/* False at `end`, which may be NULL, and at the end of the text. */
bool vl_pen_advance(const vl_text_style *style, vl_pen *pen, const char *end);

#endif
