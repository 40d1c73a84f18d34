/* An offscreen view of a world, and ways to look at its picture. The camera is at the origin,
 * facing -Z, with a fov of 90: at a depth of 1 m, a metre covers 90 pixels. */
#ifndef VOLLEY_TESTS_STAGE_H
#define VOLLEY_TESTS_STAGE_H

#include "core/check.h"
#include "view.h"

enum {
  STAGE_WIDTH = 320,
  STAGE_HEIGHT = 180
};

typedef struct stage {
  vl_world *world;
  vl_view *view;
  vl_scene *scene;
  vl_image picture;
} stage;

/* For a group of cmocka tests. The sky is black. */
int open_stage(void **state);
int close_stage(void **state);

/* Gathers a scene to add to. */
stage *begin_scene(void **state);
void add_solid(stage *self, vl_figure figure, vl_vec3 position, vl_vec3 size, vl_color color);
void render(stage *self, const vl_view_status *status);

vl_color pixel_at(const stage *self, int x, int y);
vl_color color_of_point(const stage *self, vl_vec3 point);
int brightness(vl_color color);

/* Of the pixels that are clearly not black. `right` and `bottom` lie just beyond them. */
typedef struct ink {
  int count;
  int left;
  int top;
  int right;
  int bottom;
} ink;

ink find_ink(const stage *self);

#endif
