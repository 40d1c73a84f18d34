/* Finding the object that is drawn at a pixel. It goes by what each object draws, so it finds those
 * that are no bodies too, and it leaves the world untouched. */
#ifndef VOLLEY_HOST_TWEAKER_PICK_H
#define VOLLEY_HOST_TWEAKER_PICK_H

#include "volley/scene.h"

/* The zero id if there is none. */
vl_id vl_pick(const vl_world *world, vl_pixel pixel);

/* Draws the corners of a box about a body, or about where any other object is. */
void vl_outline(const vl_world *world, vl_id object, vl_color color, vl_scene *scene);

#endif
