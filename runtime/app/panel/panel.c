#include "panel.h"

#include <stdlib.h>

struct vl_panel {
  bool is_shown;
};

vl_panel *vl_panel_open(void) {
  return calloc(1, sizeof(vl_panel));
}

void vl_panel_close(vl_panel *panel) {
  free(panel);
}

bool vl_panel_is_shown(const vl_panel *panel) {
  return panel->is_shown;
}

void vl_panel_update(vl_panel *panel, vl_session *session, const vl_input *real, vl_input *game) {
  (void)panel, (void)session, (void)real, (void)game;
}

void vl_panel_draw(vl_panel *panel, const vl_session *session, vl_scene *scene) {
  (void)panel, (void)session, (void)scene;
}
