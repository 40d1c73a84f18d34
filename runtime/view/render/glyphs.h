/* Letters, drawn when first asked for into one texture. */
#ifndef VOLLEY_VIEW_GLYPHS_H
#define VOLLEY_VIEW_GLYPHS_H

#include <SDL_ttf.h>

#include "render/gpu.h"

enum {
  VL_FONTS = 2,
  VL_GLYPH_SLOTS = 16384
};

typedef struct vl_glyph {
  uint32_t key;    /* 0 in an empty slot */
  float texels[4]; /* left, top, right and bottom in the texture */
  /* In units of the letters' size. The box is from the pen on the baseline, with y down. */
  float box[4];
  float advance;
} vl_glyph;

typedef struct vl_glyphs {
  TTF_Font *fonts[VL_FONTS];
  GLuint texture;
  vl_glyph slots[VL_GLYPH_SLOTS];
  uint32_t count;
  int shelf_x;
  int shelf_y;
  int shelf_height;
  bool is_full;
} vl_glyphs;

/* False on failure, and SDL_GetError says why. Free it either way. */
bool vl_glyphs_open(vl_glyphs *glyphs);
void vl_glyphs_free(vl_glyphs *glyphs);
/* Forgets them all, to make room. */
void vl_glyphs_clear(vl_glyphs *glyphs);

/* How finely to draw letters that will be shown at a size in pixels. */
int vl_glyph_resolution(float size);
/* If there is no room for it, it is blank and `is_full` is set. */
const vl_glyph *vl_glyph_of(vl_glyphs *glyphs, uint32_t codepoint, int resolution);

#endif
