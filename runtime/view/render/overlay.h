/* The scene's marks, which is to say all labels and the HUD, in one draw call. */
#ifndef VOLLEY_VIEW_OVERLAY_H
#define VOLLEY_VIEW_OVERLAY_H

#include "render/frame.h"
#include "render/glyphs.h"

typedef struct vl_overlay {
  vl_batch batch;
  vl_glyphs glyphs;
  vl_array layers;
  vl_array quads;
  vl_canvas window;
  vl_fit fit;
  int finest; /* the highest resolution of letters for which the frame's text has room */
} vl_overlay;

/* False on failure, and SDL_GetError says why. Free it either way. */
bool vl_overlay_open(vl_overlay *overlay);
void vl_overlay_free(vl_overlay *overlay);
void vl_overlay_draw(vl_overlay *overlay, const vl_scene *scene, vl_canvas window);

/* The canvas pixels that a text would cover. */
vl_canvas vl_overlay_measure(vl_overlay *overlay, const vl_mark *mark, const char *text);

#endif
