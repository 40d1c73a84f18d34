#include <stdio.h>

#include "view/stage.h"
#include "volley/hash.h"
#include "volley/label.h"
#include "volley/sketch.h"

static const vl_color white = {255, 255, 255, 255};

static stage *show_text(void **state, vl_mark mark, const char *text) {
  stage *self = begin_scene(state);
  mark.color = white;
  vl_scene_add_text(self->scene, &mark, text);
  render(self, NULL);
  return self;
}

static uint64_t picture_of(void **state, const char *text) {
  stage *self = show_text(state, (vl_mark){.x = 20, .y = 20, .size = 24}, text);
  uint64_t hash = 0;
  vl_hash_bytes(&hash, self->picture.pixels, sizeof(vl_color) * STAGE_WIDTH * STAGE_HEIGHT);
  return hash;
}

static void a_rect_covers_exactly_its_pixels(void **state) {
  stage *self = begin_scene(state);
  vl_scene_add_mark(self->scene, &(vl_mark){VL_MARK_RECT, 10, 20, 30, 40, .color = white});
  render(self, NULL);
  assert_int_equal(find_ink(self).count, 30 * 40);
  assert_int_equal(brightness(pixel_at(self, 10, 20)), 3 * 255);
  assert_int_equal(brightness(pixel_at(self, 39, 59)), 3 * 255);
}

static void deeper_marks_lie_under_nearer_ones(void **state) {
  stage *self = begin_scene(state);
  vl_mark mark = {VL_MARK_RECT, 0, 0, 50, 50, .depth = 1, .color = {0, 255, 0, 255}};
  vl_scene_add_mark(self->scene, &mark);
  mark.depth = 2;
  mark.color = white;
  vl_scene_add_mark(self->scene, &mark);
  render(self, NULL);
  assert_int_equal(brightness(pixel_at(self, 25, 25)), 255);
}

static void every_script_has_its_own_letters(void **state) {
  const char *const letters[] = {"g", "é", "Ω", "ξ", "Ж", "я", "한", "글", "漢", "字", "あ", "カ"};
  uint64_t seen[14] = {picture_of(state, ""), picture_of(state, "\xF4\x8F\xBF\xBD")};
  for (int i = 0; i < 12; i++) {
    seen[i + 2] = picture_of(state, letters[i]);
    for (int earlier = 0; earlier < i + 2; earlier++) {
      assert_int_not_equal(seen[earlier], seen[i + 2]);
    }
  }
}

static void broken_utf8_shows_as_replacement_characters(void **state) {
  assert_int_equal(picture_of(state, "a\xFFz\xE2\x82"), picture_of(state, "a\uFFFDz\uFFFD\uFFFD"));
  assert_int_equal(picture_of(state, "a\r\nb"), picture_of(state, "a\nb"));
}

static void text_is_aligned_and_wrapped(void **state) {
  ink centred = find_ink(
      show_text(state, (vl_mark){.x = 160, .y = 90, .size = 30, .align = {0.5F, 0.5F}}, "HOH"));
  assert_near((centred.left + centred.right) / 2.0, 160, 1);
  assert_near((centred.top + centred.bottom) / 2.0, 90, 1);
  ink right = find_ink(show_text(state, (vl_mark){.x = 160, .size = 30, .align = {1, 0}}, "HOH"));
  assert_in_range(right.right, 156, 160);

  vl_mark narrow = {.width = 100, .size = 20};
  ink words = find_ink(show_text(state, narrow, "HHHH HHHH HHHH"));
  ink lines = find_ink(show_text(state, (vl_mark){.size = 20}, "HHHH\nHHHH\nHHHH"));
  assert_memory_equal(&words, &lines, sizeof words);
  assert_in_range(find_ink(show_text(state, narrow, "HHHHHHHHHHHHHHHHHHHH")).right, 80, 100);
}

static void text_outlasts_a_full_texture_of_letters(void **state) {
  uint64_t before = picture_of(state, "Volley");
  for (unsigned page = 0; page < 4; page++) {
    char text[3 * 60 + 1] = "";
    for (unsigned i = 0; i < 60; i++) {
      snprintf(text + (size_t)3 * i, 4, "\xE5%c%c", 0x90 + page, 0x80 + i);
    }
    assert_true(find_ink(show_text(state, (vl_mark){.size = 170}, text)).count > 2000);
  }
  assert_int_equal(picture_of(state, "Volley"), before);
}

static uint32_t draw_calls_for_labels(void **state, int count, double bar) {
  stage *self = *state;
  vl_id parent = make_node(self->world, vl_no_id(), vl_v3(1, 0, -3));
  vl_label_def def = vl_label_default_def();
  def.object.parent = parent;
  def.text = count > 1 ? "x" : NULL;
  def.bar = bar;
  def.size = count > 1 ? 4 : 20;
  for (int i = 0; i < count; i++) {
    vl_label_create(self->world, &def);
  }
  render(begin_scene(state), NULL);
  vl_destroy(self->world, parent);
  return vl_view_draw_calls(self->view);
}

static void ten_thousand_labels_take_as_many_draw_calls_as_ten(void **state) {
  assert_int_equal(draw_calls_for_labels(state, 10000, 1), draw_calls_for_labels(state, 10, 1));
  assert_true(find_ink(*state).count > 0);
}

static void a_bar_is_centred_on_its_anchor_and_clamped(void **state) {
  draw_calls_for_labels(state, 1, 7);
  ink full = find_ink(*state);
  assert_near((full.left + full.right) / 2.0, 190, 1);
  assert_near((full.top + full.bottom) / 2.0, 90, 1);
  draw_calls_for_labels(state, 1, 0.5);
  assert_near(find_ink(*state).right, 190, 1);
  draw_calls_for_labels(state, 1, -1);
  assert_int_equal(find_ink(*state).count, 0);
}

static void the_hud_lasts_until_the_next_tick(void **state) {
  stage *self = *state;
  assert_true(vl_hud_text(self->world, &(vl_mark){.size = 20, .color = white}, "HUD"));
  for (int frame = 0; frame < 2; frame++) {
    render(begin_scene(state), NULL);
    assert_true(find_ink(self).count > 100);
  }
  vl_step(self->world, NULL);
  render(begin_scene(state), NULL);
  assert_int_equal(find_ink(self).count, 0);
}

static void an_error_of_any_length_stays_on_the_canvas(void **state) {
  char error[20000] = "";
  for (size_t i = 0; i + 1 < sizeof error; i++) {
    error[i] = i % 900 == 899 ? '\n' : 'W';
  }
  stage *self = begin_scene(state);
  render(self, &(vl_view_status){error, "Save to try again."});
  ink card = find_ink(self);
  assert_true(card.count > 2000);
  assert_true(card.left > 0 && card.right < STAGE_WIDTH && card.bottom < STAGE_HEIGHT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_rect_covers_exactly_its_pixels),
      cmocka_unit_test(deeper_marks_lie_under_nearer_ones),
      cmocka_unit_test(every_script_has_its_own_letters),
      cmocka_unit_test(broken_utf8_shows_as_replacement_characters),
      cmocka_unit_test(text_is_aligned_and_wrapped),
      cmocka_unit_test(text_outlasts_a_full_texture_of_letters),
      cmocka_unit_test(ten_thousand_labels_take_as_many_draw_calls_as_ten),
      cmocka_unit_test(a_bar_is_centred_on_its_anchor_and_clamped),
      cmocka_unit_test(the_hud_lasts_until_the_next_tick),
      cmocka_unit_test(an_error_of_any_length_stays_on_the_canvas),
  };
  return cmocka_run_group_tests(tests, open_stage, close_stage);
}
