#include "view/stage.h"

static const vl_color white = {255, 255, 255, 255};
static const vl_color red = {255, 0, 0, 255};
static const vl_color green = {0, 255, 0, 255};

static void look_flat(stage *self, double height) {
  self->scene->viewpoint.lens.orthographic = height;
}

static void assert_ink_box(const stage *self, int left, int top, int right, int bottom) {
  ink found = find_ink(self);
  assert_near(found.left, left, 1);
  assert_near(found.top, top, 1);
  assert_near(found.right, right, 1);
  assert_near(found.bottom, bottom, 1);
}

static void a_box_covers_the_pixels_that_project_gives(void **state) {
  stage *self = begin_scene(state);
  add_solid(self, VL_FIGURE_BOX, vl_v3(0.5, 0.25, -3.5), vl_v3(2, 1, 1), white);
  render(self, NULL);
  assert_ink_box(self, 160 - 15, 90 - 22, 160 + 45, 90 + 8);
}

static void figures_have_their_areas(void **state) {
  /* Seen from the side or the front, at 30 pixels a metre. */
  const struct {
    vl_figure figure;
    vl_vec3 size;
    double yaw;
    double area;
  } cases[] = {
      {VL_FIGURE_BOX, {-2, 3, 1}, 0, 6},
      {VL_FIGURE_SPHERE, {4, 2, 1}, 0, 2 * VL_PI},
      {VL_FIGURE_CAPSULE, {2, 5, 2}, 0, VL_PI + 6},
      {VL_FIGURE_CYLINDER, {4, 4, 1}, 0, 4 * VL_PI},
      {VL_FIGURE_CYLINDER, {2, 2, 5}, 90, 10},
      {VL_FIGURE_CONE, {4, 4, 5}, 90, 10},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    stage *self = begin_scene(state);
    look_flat(self, 6);
    vl_pose pose = {{0, 0, -10}, vl_quat_from_angles((vl_angles){cases[i].yaw, 0, 0})};
    vl_solid solid = vl_solid_at(cases[i].figure, pose, cases[i].size, white);
    vl_scene_add_solid(self->scene, &solid);
    render(self, NULL);
    assert_near(find_ink(self).count / 900.0, cases[i].area, 0.03 * cases[i].area);
  }
}

static void the_nearer_solid_hides_the_farther_and_glass_does_not(void **state) {
  stage *self = begin_scene(state);
  add_solid(self, VL_FIGURE_BOX, vl_v3(-1, 0, -3), vl_v3(1, 1, 1), red);
  add_solid(self, VL_FIGURE_BOX, vl_v3(1, 0, -3), vl_v3(1, 1, 1), (vl_color){255, 0, 0, 128});
  add_solid(self, VL_FIGURE_BOX, vl_v3(0, 0, -6), vl_v3(9, 2, 1), green);
  render(self, NULL);
  vl_color opaque = color_of_point(self, vl_v3(-1, 0, -2.5));
  vl_color glass = color_of_point(self, vl_v3(1, 0, -2.5));
  assert_true(opaque.r > 80 && opaque.g < 30);
  assert_true(glass.r > 40 && glass.g > 40);
}

static void assert_shadow_falls_along_the_sun(void **state, vl_vec3 origin) {
  stage *self = begin_scene(state);
  self->scene->viewpoint.pose.position = vl_add(origin, vl_v3(0, 3, 0));
  self->scene->sky.sun = vl_v3(-1, 1, 0);
  add_solid(self, VL_FIGURE_PLANE, vl_v3(0, 0, 0), vl_v3(1, 1, 1), white);
  add_solid(self, VL_FIGURE_SPHERE, vl_add(origin, vl_v3(0.5, 2, -5.5)), vl_v3(1, 1, 1), red);
  render(self, NULL);
  int shaded = brightness(color_of_point(self, vl_add(origin, vl_v3(2.5, 0, -5.5))));
  int below = brightness(color_of_point(self, vl_add(origin, vl_v3(0.5, 0, -5.5))));
  int opposite = brightness(color_of_point(self, vl_add(origin, vl_v3(-2.5, 0, -5.5))));
  assert_true(shaded < 0.7 * opposite);
  assert_near(below, opposite, 12);
}

static void a_shadow_falls_along_the_sun_also_far_from_the_origin(void **state) {
  assert_shadow_falls_along_the_sun(state, vl_v3(0, 0, 0));
  assert_shadow_falls_along_the_sun(state, vl_v3(10000, 0, -10000));
}

static void a_lit_face_does_not_shade_itself(void **state) {
  stage *self = begin_scene(state);
  look_flat(self, 6);
  self->scene->sky.sun = vl_v3(1, 2, 0.8);
  add_solid(self, VL_FIGURE_BOX, vl_v3(0, 0, -10), vl_v3(60, 60, 1), white);
  render(self, NULL);
  for (int x = 0; x < STAGE_WIDTH; x++) {
    assert_near(brightness(pixel_at(self, x, x / 2)), brightness(pixel_at(self, 0, 0)), 6);
  }
}

static void a_plane_reaches_the_horizon_with_a_line_every_metre(void **state) {
  stage *self = begin_scene(state);
  add_solid(self, VL_FIGURE_PLANE, vl_v3(0, -1, 0), vl_v3(1, 1, 1), (vl_color){90, 90, 90, 255});
  render(self, NULL);
  assert_ink_box(self, 0, 91, STAGE_WIDTH, STAGE_HEIGHT);
  int line = brightness(color_of_point(self, vl_v3(1, -1, -1.5)));
  int between = brightness(color_of_point(self, vl_v3(0.5, -1, -1.5)));
  assert_true(line > between + 5);
}

static void slanted_edges_are_smoothed(void **state) {
  stage *self = begin_scene(state);
  vl_pose pose = {{0, 0, -3}, vl_quat_from_angles((vl_angles){0, 0, 20})};
  vl_solid box = vl_solid_at(VL_FIGURE_BOX, pose, vl_v3(2, 2, 0.01), white);
  vl_scene_add_solid(self->scene, &box);
  render(self, NULL);
  int full = brightness(pixel_at(self, 160, 90));
  int partial = 0;
  for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
    int here = brightness(self->picture.pixels[i]);
    partial += here > 0.15 * full && here < 0.85 * full;
  }
  assert_true(partial > 100);
}

static void a_model_shows_both_sides_and_follows_its_fingerprint(void **state) {
  vec3s corners[3] = {{{0, 0, 0}}, {{0, 1, 0}}, {{1, 0, 0}}};
  const vl_color colors[3] = {green, green, green};
  vl_model model = {corners, NULL, colors, (const uint32_t[]){0, 1, 2}, 3, 1, 7};
  for (int width = 1; width <= 2; width++) {
    stage *self = begin_scene(state);
    look_flat(self, 6);
    corners[2].x = (float)width;
    model.fingerprint++;
    for (int side = -1; side <= 1; side += 2) {
      vl_pose pose = {{0, 0, -5}, vl_quat_identity()};
      vl_solid solid = vl_solid_at(VL_FIGURE_MODEL, pose, vl_v3(2 * side, 2, 1), white);
      solid.model = &model;
      vl_scene_add_solid(self->scene, &solid);
    }
    render(self, NULL);
    assert_near(find_ink(self).count / 900.0, 4 * width, 0.2);
    vl_color seen = color_of_point(self, vl_v3(0.5, 0.5, -5));
    assert_true(seen.g > 80 && seen.r < 30);
    assert_near(color_of_point(self, vl_v3(-0.5, 0.5, -5)).g, seen.g, 2);
  }
}

static void a_sprite_shows_its_region_the_right_way_up(void **state) {
  const vl_color clear = {255, 255, 255, 0};
  const vl_color pixels[8] = {white, white, red, green, white, white, clear, red};
  vl_image image = {pixels, 4, 2, 99};
  stage *self = begin_scene(state);
  vl_sprite sprite = {&image, {{0, 0, -2}}, {0, 0, 0, 1}, 2, 2, {0.5F, 0, 1, 1}, white, true};
  vl_scene_add_sprite(self->scene, &sprite);
  render(self, NULL);
  assert_ink_box(self, 160 - 45, 90 - 45, 160 + 45, 90 + 45);
  assert_memory_equal(&self->picture.pixels[60 * STAGE_WIDTH + 116], &red, 4);
  assert_memory_equal(&self->picture.pixels[60 * STAGE_WIDTH + 190], &green, 4);
  assert_true(brightness(pixel_at(self, 130, 120)) < 6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_box_covers_the_pixels_that_project_gives),
      cmocka_unit_test(figures_have_their_areas),
      cmocka_unit_test(the_nearer_solid_hides_the_farther_and_glass_does_not),
      cmocka_unit_test(a_shadow_falls_along_the_sun_also_far_from_the_origin),
      cmocka_unit_test(a_lit_face_does_not_shade_itself),
      cmocka_unit_test(a_plane_reaches_the_horizon_with_a_line_every_metre),
      cmocka_unit_test(slanted_edges_are_smoothed),
      cmocka_unit_test(a_model_shows_both_sides_and_follows_its_fingerprint),
      cmocka_unit_test(a_sprite_shows_its_region_the_right_way_up),
  };
  return cmocka_run_group_tests(tests, open_stage, close_stage);
}
