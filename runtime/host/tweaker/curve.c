/* A spring's or a recoil's curve, over the one that it had before it was tweaked. */
#include <stdio.h>
#include <string.h>

#include "plot/response.h"
#include "tweaker/internal.h"

typedef struct graph {
  vl_ui *ui;
  vl_area box;
  vl_range span;
} graph;

static bool undo_tweaks(const vl_tweaker *tweaker, vl_id object, vl_any_def *def) {
  bool has_any = false;
  for (int i = 0; i < tweaker->changes.count; i++) {
    const vl_change *change = &tweaker->changes.items[i];
    if (vl_id_equal(change->object, object) &&
        vl_change_standing(change, tweaker->world) == VL_CHANGE_HOLDS) {
      vl_dial_write(&change->dial, def, &change->before);
      has_any = true;
    }
  }
  return has_any;
}

static vl_range span_of(const double *values, vl_range span) {
  for (int i = 0; i <= VL_RESPONSE_STEPS; i++) {
    span = (vl_range){vl_min(span.min, values[i]), vl_max(span.max, values[i])};
  }
  return span;
}

static void place(const graph *plot, int step, double value, float point[2]) {
  double share = (plot->span.max - value) / vl_max(plot->span.max - plot->span.min, 1e-9);
  point[0] = plot->box.x + plot->box.width * (float)step / VL_RESPONSE_STEPS;
  point[1] = plot->box.y + plot->box.height * (float)share;
}

static void draw_level(const graph *plot, double value) {
  float from[2];
  float to[2];
  place(plot, 0, value, from);
  place(plot, VL_RESPONSE_STEPS, value, to);
  vl_ui_line(plot->ui, from, to, 1, vl_palette.hover);
}

static void draw_values(const graph *plot, const double *values, vl_color color) {
  for (int i = 0; i < VL_RESPONSE_STEPS; i += 2) {
    float from[2];
    float to[2];
    place(plot, i, values[i], from);
    place(plot, i + 2, values[i + 2], to);
    vl_ui_line(plot->ui, from, to, 1.6F, color);
  }
}

static void draw_captions(vl_ui *ui, vl_area box, bool is_spring, double peak, double seconds) {
  char text[96];
  if (is_spring) {
    (void)snprintf(text, sizeof text, "From 0 to 1: overshoots by %.0f%%",
                   100 * vl_max(peak - 1, 0));
  } else {
    (void)snprintf(text, sizeof text, "Pitch after one kick: up to %.3g degrees", peak);
  }
  vl_ui_text(ui, box, text, 11, 0, vl_palette.dim);
  (void)snprintf(text, sizeof text, "%g s", seconds);
  vl_ui_text(ui, box, text, 11, 1, vl_palette.dim);
}

void vl_tweaker_curve(vl_tweaker *tweaker, const vl_subject *subject, vl_area *box) {
  const vl_type *type = subject->type;
  double seconds = vl_response_time(type, subject->def);
  if (seconds == 0) {
    return;
  }
  vl_area well = vl_area_take_top(box, 112);
  vl_area_take_top(box, 8);
  vl_ui_rect(&tweaker->ui, well, vl_color_faded(vl_palette.well, 0.6));
  vl_any_def old;
  memcpy(&old, subject->def, type->def_size);
  bool is_tweaked = undo_tweaks(tweaker, subject->id, &old);
  seconds = vl_max(seconds, vl_response_time(type, &old));
  double now[VL_RESPONSE_STEPS + 1];
  double before[VL_RESPONSE_STEPS + 1];
  if (!vl_response_sample(type, subject->def, VL_PUSH_STEP, seconds, now) ||
      !vl_response_sample(type, &old, VL_PUSH_STEP, seconds, before)) {
    return;
  }
  bool is_spring = type == &vl_spring_type;
  vl_range own = span_of(now, (vl_range){0, is_spring});
  graph plot = {&tweaker->ui,
                {well.x + 8, well.y + 8, well.width - 16, well.height - 32},
                span_of(before, own)};
  draw_level(&plot, 0);
  draw_level(&plot, is_spring);
  if (is_tweaked) {
    draw_values(&plot, before, (vl_color){98, 106, 138, 255});
  }
  draw_values(&plot, now, is_tweaked ? vl_palette.changed : (vl_color){116, 192, 252, 255});
  vl_area foot = {plot.box.x, well.y + well.height - 20, plot.box.width, 18};
  draw_captions(&tweaker->ui, foot, is_spring, own.max, seconds);
}
