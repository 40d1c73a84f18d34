/* A text or a bar that is pinned to the world, and drawn flat over the picture. */
#ifndef VOLLEY_LABEL_H
#define VOLLEY_LABEL_H

#include "volley/camera.h"

typedef struct vl_label_def {
  vl_object_def object;
  vl_vec3 offset; /* metres along the world's axes, so it stays overhead as the parent turns */
  const char *text;
  double bar;     /* shown clamped to 0..1; VL_NONE for no bar */
  double size;    /* of the letters, in canvas pixels */
  double width;   /* of the bar, likewise; VL_NONE to follow `size` */
  vl_color color; /* while it is white, the bar goes from green to red as it empties */
  vl_color background;
  double max_distance; /* metres from the camera; VL_NONE for no limit */
  bool occlude;
  bool clamp;
  bool visible;
} vl_label_def;

extern const vl_type vl_label_type;

vl_label_def vl_label_default_def(void);
vl_id vl_label_create(vl_world *world, const vl_label_def *def);

/* Where its anchor appears at a fraction, from 0 to 1, of the last tick; perhaps off the canvas.
 * False if it is dead, invisible, too far, occluded, or behind the camera and not clamped. */
bool vl_label_screen(const vl_world *world, vl_id id, double fraction, vl_pixel *pixel);

#endif
