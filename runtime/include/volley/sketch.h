/* Drawing from game code: marks on the canvas, and gizmos in the world. All of it lasts until the
 * next tick begins, and changes no result. */
#ifndef VOLLEY_SKETCH_H
#define VOLLEY_SKETCH_H

#include "volley/scene.h"

/* In one tick: the most marks, the most gizmos, and the most bytes of text. */
#define VL_MAX_SKETCHED 1000000

extern const vl_system vl_sketch_system;

/* Each copies what it is given, and fails past that limit or if memory runs out. */
bool vl_hud_mark(vl_world *world, const vl_mark *mark);
bool vl_hud_text(vl_world *world, const vl_mark *mark, const char *text);
bool vl_hud_bar(vl_world *world, const vl_mark *rect, double share);
bool vl_gizmo_line(vl_world *world, vl_vec3 from, vl_vec3 to, vl_color color);
bool vl_gizmo_arrow(vl_world *world, vl_vec3 from, vl_vec3 to, vl_color color);
bool vl_gizmo_sphere(vl_world *world, vl_vec3 center, double radius, vl_color color);

#endif
