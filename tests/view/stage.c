#include "view/stage.h"

#include <stdlib.h>

int open_stage(void **state) {
  stage *self = calloc(1, sizeof *self);
  *state = self;
  self->world = make_world(60);
  vl_window_def window = vl_window_default_def();
  window.size[0] = STAGE_WIDTH;
  window.size[1] = STAGE_HEIGHT;
  window.sky = (vl_sky){{0, 0, 0, 255}, {0, 0, 0, 255}, vl_v3(0, 1, 0)};
  vl_window_create(self->world, &window);
  vl_camera_def camera = vl_camera_default_def();
  camera.lens.fov = 90;
  vl_camera_create(self->world, &camera);
  char error[512];
  self->view = vl_view_open(VL_VIEW_OFFSCREEN, self->world, "stage", error, sizeof error);
  if (self->view == NULL) {
    print_error("%s\n", error);
  }
  return self->view == NULL;
}

int close_stage(void **state) {
  stage *self = *state;
  vl_view_close(self->view);
  vl_world_destroy(self->world);
  free(self);
  return 0;
}

stage *begin_scene(void **state) {
  stage *self = *state;
  self->scene = vl_view_gather(self->view, self->world, 1);
  return self;
}

void add_solid(stage *self, vl_figure figure, vl_vec3 position, vl_vec3 size, vl_color color) {
  vl_solid solid = vl_solid_at(figure, (vl_pose){position, vl_quat_identity()}, size, color);
  vl_scene_add_solid(self->scene, &solid);
}

void render(stage *self, const vl_view_status *status) {
  vl_view_render(self->view, status);
  self->picture = vl_view_read(self->view);
  assert_int_equal(self->picture.width, STAGE_WIDTH);
  assert_int_equal(self->picture.height, STAGE_HEIGHT);
}

vl_color pixel_at(const stage *self, int x, int y) {
  assert_in_range(x, 0, STAGE_WIDTH - 1);
  assert_in_range(y, 0, STAGE_HEIGHT - 1);
  return self->picture.pixels[y * STAGE_WIDTH + x];
}

vl_color color_of_point(const stage *self, vl_vec3 point) {
  vl_pixel pixel;
  assert_true(vl_viewpoint_project(&self->scene->viewpoint, point, &pixel));
  return pixel_at(self, (int)pixel.x, (int)pixel.y);
}

int brightness(vl_color color) {
  return color.r + color.g + color.b;
}

ink find_ink(const stage *self) {
  ink found = {0, STAGE_WIDTH, STAGE_HEIGHT, 0, 0};
  for (int y = 0; y < STAGE_HEIGHT; y++) {
    for (int x = 0; x < STAGE_WIDTH; x++) {
      if (brightness(pixel_at(self, x, y)) > 60) {
        found = (ink){found.count + 1, x < found.left ? x : found.left,
                      y < found.top ? y : found.top, x >= found.right ? x + 1 : found.right, y + 1};
      }
    }
  }
  return found;
}
