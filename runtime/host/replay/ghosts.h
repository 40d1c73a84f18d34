/* The previous take, drawn over the present one wherever the two differ. */
#ifndef VOLLEY_HOST_GHOSTS_H
#define VOLLEY_HOST_GHOSTS_H

#include "replay/trace.h"

#define VL_GHOST_COLOR ((vl_color){120, 225, 255, 255})
#define VL_NEW_PATH_COLOR ((vl_color){255, 196, 84, 255})

/* All zeros is none. */
typedef struct vl_ghosts {
  vl_trace paths;
  vl_trace last_pose; /* the solids that stood elsewhere when the take ended */
} vl_ghosts;

void vl_ghosts_free(vl_ghosts *ghosts);

/* Given both takes' worlds at the step where the old one ends. */
void vl_ghosts_pose(vl_ghosts *ghosts, const vl_world *old, const vl_world *present, uint64_t step);

/* Adds to a scene of `world`, which stands at `step` of the take that `present` traces: the latest
 * few seconds of each take's paths, and the old take's solids. Returns whether there were any. */
bool vl_ghosts_draw(const vl_ghosts *ghosts, const vl_trace *present, const vl_world *world,
                    uint64_t step, vl_scene *scene);

#endif
