/* What the renderer draws into. */
#ifndef VOLLEY_VIEW_TARGETS_H
#define VOLLEY_VIEW_TARGETS_H

#include "render/gpu.h"

typedef struct vl_targets {
  GLuint shadows; /* the cascades side by side, which lit shaders read */
  GLuint sampled; /* the world, with several samples a pixel */
  GLuint picture; /* those averaged, and the overlay */
  GLuint storage[3];
  int width;
  int height;
  vl_array pixels;
} vl_targets;

void vl_targets_open(vl_targets *targets);
void vl_targets_free(vl_targets *targets);
/* To `size`, or the largest of that shape that the driver allows. */
void vl_targets_resize(vl_targets *targets, vl_canvas size);
/* Copies one target to another of `size`, which stays bound. */
void vl_targets_copy(const vl_targets *targets, GLuint from, GLuint to, vl_canvas size);
vl_image vl_targets_read(vl_targets *targets);

#endif
