#include "render/overlay.h"

#include <stdlib.h>

#include "render/text.h"

enum {
  COARSEST = 12,
  FINEST = 255,
  MOST_QUADS = 2000000
};

/* As shaders/overlay.glsl reads it, in the window's pixels. */
typedef struct quad {
  float center[2];
  float direction[2];
  float half[2];
  float corner;
  float stroke;
  float texels[4];
  vl_color color;
} quad;

static const vl_attribute attributes[] = {
    {0, 4, GL_FLOAT, offsetof(quad, center)},
    {1, 4, GL_FLOAT, offsetof(quad, half)},
    {2, 4, GL_FLOAT, offsetof(quad, texels)},
    {3, 4, GL_UNSIGNED_BYTE, offsetof(quad, color)},
    {0},
};

bool vl_overlay_open(vl_overlay *overlay) {
  overlay->batch = vl_batch_open("overlay.glsl", attributes, sizeof(quad));
  overlay->finest = FINEST;
  overlay->fit.scale = 1;
  return overlay->batch.program != 0 && vl_glyphs_open(&overlay->glyphs);
}

void vl_overlay_free(vl_overlay *overlay) {
  vl_glyphs_free(&overlay->glyphs);
  free(overlay->layers.items);
  free(overlay->quads.items);
}

static void add_quad(vl_overlay *overlay, const quad *item) {
  float reach = item->half[0] + item->half[1] + 1;
  bool is_in_view = item->center[0] > -reach && item->center[0] < overlay->window.width + reach &&
                    item->center[1] > -reach && item->center[1] < overlay->window.height + reach;
  vl_array *quads = &overlay->quads;
  if (is_in_view && item->color.a > 0 && quads->count < MOST_QUADS &&
      vl_scratch_reserve(quads, quads->count + 1, sizeof(quad))) {
    ((quad *)quads->items)[quads->count++] = *item;
  }
}

static void add_rect(vl_overlay *overlay, const vl_mark *mark) {
  float half_width = fabsf(mark->width) / 2;
  float half_height = fabsf(mark->height) / 2;
  float thinnest = fminf(half_width, half_height);
  /* What is thinner than a pixel is faint, and what has no size is not there. */
  add_quad(overlay, &(quad){{mark->x + mark->width / 2, mark->y + mark->height / 2},
                            {1, 0},
                            {fmaxf(half_width, 0.5F), fmaxf(half_height, 0.5F)},
                            fmaxf(fminf(mark->corner, thinnest), 0),
                            mark->size,
                            .color = vl_color_faded(mark->color, 2 * thinnest)});
}

static void add_line(vl_overlay *overlay, const vl_mark *mark) {
  float length = hypotf(mark->width, mark->height);
  float radius = fmaxf(mark->size / 2, 0.5F);
  add_quad(overlay,
           &(quad){{mark->x + mark->width / 2, mark->y + mark->height / 2},
                   {length > 0 ? mark->width / length : 1, length > 0 ? mark->height / length : 0},
                   {length / 2 + radius, radius},
                   radius,
                   .color = mark->color});
}

static void add_letters(vl_overlay *overlay, const vl_text_style *style, const vl_text_line *line,
                        const vl_mark *start) {
  float size = start->size;
  for (vl_pen pen = {line->begin}; vl_pen_advance(style, &pen, line->end);) {
    const float *box = pen.glyph->box;
    const float *texels = pen.glyph->texels;
    if (box[2] > box[0]) {
      add_quad(overlay, &(quad){{start->x + size * (pen.x + (box[0] + box[2]) / 2),
                                 start->y + size * (box[1] + box[3]) / 2},
                                {1, 0},
                                {size * (box[2] - box[0]) / 2, size * (box[3] - box[1]) / 2},
                                .corner = -1,
                                .texels = {texels[0], texels[1], texels[2], texels[3]},
                                .color = start->color});
    }
  }
}

static vl_text_style style_of(vl_overlay *overlay, const vl_mark *mark, const char *text,
                              double scale) {
  int resolution = SDL_min(vl_glyph_resolution((float)(mark->size * scale)), overlay->finest);
  return vl_text_style_of(&overlay->glyphs, text, resolution, mark->width / mark->size);
}

static vl_canvas measure(const vl_text_style *style, const char *text, float size) {
  vl_canvas covered = {0, 0};
  for (vl_text_line line = {.rest = text}; line.rest != NULL;) {
    line = vl_text_line_at(style, line.rest);
    covered.width = vl_max(covered.width, size * line.width);
    covered.height += size * VL_LINE_HEIGHT;
  }
  return covered;
}

vl_canvas vl_overlay_measure(vl_overlay *overlay, const vl_mark *mark, const char *text) {
  vl_text_style style = style_of(overlay, mark, text, overlay->fit.scale);
  return measure(&style, text, mark->size);
}

static bool is_light(vl_color color) {
  return 2 * color.r + 5 * color.g + color.b > 8 * 90;
}

static void add_text(vl_overlay *overlay, const vl_mark *mark, const char *text) {
  vl_text_style style = style_of(overlay, mark, text, 1);
  vl_canvas covered = measure(&style, text, mark->size);
  float top = mark->y - mark->align[1] * (float)covered.height;
  float padding = mark->size * (covered.height > 2 * mark->size ? 0.55F : 0.12F);
  float margin = fmaxf(1.3F * padding, 0.45F * mark->size);
  add_rect(overlay, &(vl_mark){.x = mark->x - mark->align[0] * (float)covered.width - margin,
                               .y = top - padding,
                               .width = (float)covered.width + 2 * margin,
                               .height = (float)covered.height + 2 * padding,
                               .corner = 0.4F * mark->size,
                               .color = mark->background});
  vl_mark start = *mark;
  start.y = top + VL_BASELINE * mark->size;
  for (vl_text_line line = {.rest = text}; line.rest != NULL;) {
    line = vl_text_line_at(&style, line.rest);
    start.x = mark->x - mark->align[0] * mark->size * line.width;
    if (mark->background.a == 0 && is_light(mark->color)) {
      vl_mark shadow = start;
      shadow.y += fmaxf(sqrtf(mark->size) / 4, 1);
      shadow.color = (vl_color){0, 0, 0, mark->color.a * 3 / 5};
      add_letters(overlay, &style, &line, &shadow);
    }
    add_letters(overlay, &style, &line, &start);
    start.y += VL_LINE_HEIGHT * mark->size;
  }
}

static void add_mark(vl_overlay *overlay, const vl_scene *scene, vl_mark mark) {
  float scale = (float)overlay->fit.scale;
  mark.x = (float)overlay->fit.left + scale * mark.x;
  mark.y = (float)overlay->fit.top + scale * mark.y;
  mark.width *= scale;
  mark.height *= scale;
  mark.size *= scale;
  mark.corner *= scale;
  if (mark.kind == VL_MARK_RECT) {
    add_rect(overlay, &mark);
  } else if (mark.kind == VL_MARK_LINE) {
    add_line(overlay, &mark);
  } else if (mark.size > 0 && *vl_scene_text(scene, &mark) != '\0') {
    add_text(overlay, &mark, vl_scene_text(scene, &mark));
  }
}

static void lay_out(vl_overlay *overlay, const vl_scene *scene) {
  const vl_mark *marks = scene->lists[VL_SCENE_MARKS].items;
  uint32_t count = scene->lists[VL_SCENE_MARKS].count;
  overlay->quads.count = 0;
  if (!vl_scratch_reserve(&overlay->layers, count, sizeof(vl_layer))) {
    return;
  }
  vl_layer *layers = overlay->layers.items;
  for (uint32_t i = 0; i < count; i++) {
    layers[i] = (vl_layer){marks[i].depth, i};
  }
  vl_layers_sort(layers, count);
  for (uint32_t i = 0; i < count; i++) {
    add_mark(overlay, scene, marks[layers[i].index]);
  }
}

void vl_overlay_draw(vl_overlay *overlay, const vl_scene *scene, vl_canvas window) {
  overlay->window = window;
  overlay->fit = vl_fit_canvas(scene->viewpoint.canvas, window);
  lay_out(overlay, scene);
  /* Earlier frames' letters go first. If this frame's alone do not fit, they get coarser. */
  for (int finest = FINEST; overlay->glyphs.is_full && finest >= COARSEST; finest /= 2) {
    overlay->finest = finest;
    vl_glyphs_clear(&overlay->glyphs);
    lay_out(overlay, scene);
  }
  glBindTexture(GL_TEXTURE_2D, overlay->glyphs.texture);
  vl_batch_upload(&overlay->batch, overlay->quads.items, overlay->quads.count);
  vl_batch_draw(&overlay->batch, 0, overlay->quads.count, 4);
}
