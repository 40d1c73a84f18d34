/* The paths of all that moved in a take. They come from what the world draws, so any type leaves
 * one. The oldest part is forgotten to keep it within a fixed size. */
#ifndef VOLLEY_HOST_TRACE_H
#define VOLLEY_HOST_TRACE_H

#include "volley/scene.h"

enum {
  VL_MOST_STROKES = 1 << 17
};

/* A solid in the middle of a tick; or, with no figure, a point ahead of a recoil. */
typedef struct vl_stroke {
  uint64_t step;  /* the one that the tick led to */
  uint64_t model; /* its fingerprint, since the solid's pointer does not last */
  vl_solid solid;
  vec3s motion; /* metres a tick */
  bool is_part; /* of the same thing as the stroke before, whose path will do for both */
} vl_stroke;

#define VL_STROKE_AIM VL_FIGURE_COUNT
/* Its rotation holds the sprite's region, and its colour is vl_image_tag. */
#define VL_STROKE_SPRITE (VL_FIGURE_COUNT + 1)

/* All zeros is empty. */
typedef struct vl_trace {
  vl_stroke *strokes; /* in order of step */
  size_t count;
  size_t capacity;
  uint64_t last_step; /* that was added */
  uint64_t spacing;   /* the steps from one look at the solids to the next; more in a crowd */
  vl_scene scenes[2];
} vl_trace;

void vl_trace_free(vl_trace *trace);
/* As much of it as there is memory for. */
vl_trace vl_trace_copy(const vl_trace *trace);

/* Adds the tick that led to `step`, unless it has been added. */
void vl_trace_add(vl_trace *trace, const vl_world *world, uint64_t step);
/* Forgets all after a step. */
void vl_trace_cut(vl_trace *trace, uint64_t step);
/* How many strokes there are up to and with a step. */
size_t vl_trace_count_to(const vl_trace *trace, uint64_t step);

/* The steps between two looks at the solids, when they are few. */
uint64_t vl_trace_stride(const vl_world *world);
/* Whether it is just in front of the camera, where its ghost would only cloud the view. */
bool vl_is_held(const vl_solid *solid, const vl_scene *scene);
/* Gathers a scene that is not for drawing, with its sprites listed among its solids. */
void vl_gather_bodies(vl_scene *scene, const vl_world *world, double fraction);
/* Four bytes that tell an image from others. */
vl_color vl_image_tag(const vl_image *image);
vl_stroke vl_stroke_of(const vl_solid *solid, uint64_t step);

#endif
