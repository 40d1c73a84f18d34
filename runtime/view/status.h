#ifndef VOLLEY_VIEW_STATUS_H
#define VOLLEY_VIEW_STATUS_H

#include "render/renderer.h"
#include "view.h"

/* Adds the error and the notice to a scene, over all its other marks. */
void vl_status_draw(vl_scene *scene, vl_renderer *renderer, const vl_view_status *status);

#endif
