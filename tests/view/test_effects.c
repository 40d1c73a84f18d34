#include "view/stage.h"

static const vl_color white = {255, 255, 255, 255};
static const vl_color dim_red = {90, 0, 0, 255};

/* An arch whose top, at t = 0.5, is (0, 1.5, -3). */
static const vl_trail arch = {
    {{{-3, 0, -3}}, {{-1, 2, -3}}, {{1, 2, -3}}, {{3, 0, -3}}}, 0, 1, 1, 1, 0.2F, {0, 255, 0, 255}};

static vl_vec3 on_arch(double t) {
  return vl_v3(6 * t - 3, 6 * t * (1 - t), -3);
}

static void a_trail_follows_its_curve_between_tail_and_head(void **state) {
  stage *self = begin_scene(state);
  vl_trail trail = arch;
  trail.tail = 0.25F;
  trail.head = 0.75F;
  vl_scene_add_trail(self->scene, &trail);
  render(self, NULL);
  for (int percent = 5; percent < 100; percent += 10) {
    int green = color_of_point(self, on_arch(percent / 100.0)).g;
    assert_true(percent > 25 && percent < 75 ? green > 200
                                             : percent == 25 || percent == 75 || green < 3);
  }
  assert_true(brightness(color_of_point(self, vl_v3(0, 0, -3))) < 6);
}

static int light_in_column(const stage *self, int x) {
  int sum = 0;
  for (int y = 0; y < STAGE_HEIGHT; y++) {
    sum += pixel_at(self, x, y).g;
  }
  return sum;
}

static void a_trail_tapers_toward_its_tail(void **state) {
  stage *self = begin_scene(state);
  vl_trail trail = arch;
  trail.tail_strength = 0;
  vl_scene_add_trail(self->scene, &trail);
  render(self, NULL);
  assert_true(light_in_column(self, 100) > 0);
  assert_true(light_in_column(self, 220) > 4 * light_in_column(self, 100));
}

static void glows_add_their_light_and_solids_hide_them(void **state) {
  stage *self = begin_scene(state);
  for (int i = 0; i < 4; i++) {
    const float places[4] = {-2, 0, 0, 2};
    vl_scene_add_glow(self->scene, &(vl_glow){{{places[i], 0, -4}}, 1, dim_red});
  }
  add_solid(self, VL_FIGURE_BOX, vl_v3(1, 0, -2), vl_v3(0.8, 1, 0.1), (vl_color){0, 0, 0, 255});
  render(self, NULL);
  int once = color_of_point(self, vl_v3(-2, 0.4, -4)).r;
  assert_true(once > 10);
  assert_near(color_of_point(self, vl_v3(0, 0.4, -4)).r, 2 * once, 3);
  vl_color hidden = color_of_point(self, vl_v3(2, 0.4, -4));
  assert_true(hidden.r <= hidden.b + 2);
}

static void a_flash_dies_away(void **state) {
  int light[3];
  for (int i = 0; i < 3; i++) {
    stage *self = begin_scene(state);
    vl_scene_add_flash(self->scene, &(vl_flash){{{0, 0, -4}}, 1, 0.5F * (float)i, white});
    render(self, NULL);
    light[i] = brightness(pixel_at(self, 160, 90));
  }
  assert_int_equal(light[0], 3 * 255);
  assert_in_range(light[1], 30, 500);
  assert_true(light[2] < 6);
}

static void a_line_that_passes_the_camera_is_cut_at_the_near_plane(void **state) {
  stage *self = begin_scene(state);
  vl_scene_add_line(self->scene, &(vl_line){{{1, 0, -9}}, {{1, 0, 5}}, white});
  render(self, NULL);
  ink found = find_ink(self);
  assert_near(found.left, 170, 1);
  assert_int_equal(found.right, STAGE_WIDTH);
  assert_in_range(found.bottom - found.top, 1, 3);
}

static uint32_t draw_calls_for_missiles(void **state, int count) {
  stage *self = begin_scene(state);
  vl_random random = vl_random_seeded(1);
  for (int i = 0; i < count; i++) {
    vl_vec3 at = vl_add(random_vec3(&random, 30), vl_v3(0, 0, -80));
    vec3s p = vl_to_floats(at);
    vec3s q = vl_to_floats(vl_add(at, vl_v3(1, 1, 0)));
    add_solid(self, VL_FIGURE_MISSILE, at, vl_v3(0.2, 0.2, 0.6), white);
    vl_scene_add_trail(self->scene, &(vl_trail){{p, p, q, q}, 0, 1, 0, 1, 0.2F, white});
    vl_scene_add_glow(self->scene, &(vl_glow){p, 0.4F, white});
    vl_scene_add_flash(self->scene, &(vl_flash){p, 0.4F, 0.5F, white});
  }
  render(self, NULL);
  assert_true(find_ink(self).count >= 10);
  return vl_view_draw_calls(self->view);
}

static void draw_calls_do_not_grow_with_missiles(void **state) {
  uint32_t few = draw_calls_for_missiles(state, 10);
  assert_in_range(draw_calls_for_missiles(state, 10000), 1, few);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_trail_follows_its_curve_between_tail_and_head),
      cmocka_unit_test(a_trail_tapers_toward_its_tail),
      cmocka_unit_test(glows_add_their_light_and_solids_hide_them),
      cmocka_unit_test(a_flash_dies_away),
      cmocka_unit_test(a_line_that_passes_the_camera_is_cut_at_the_near_plane),
      cmocka_unit_test(draw_calls_do_not_grow_with_missiles),
  };
  return cmocka_run_group_tests(tests, open_stage, close_stage);
}
