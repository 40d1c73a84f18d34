#include "replay/ghosts.h"

#include <stdlib.h>
#include <string.h>

enum {
  most_posed = 256,
  most_compared = 20000, /* solids; a scene with more leaves no last pose */
  most_searched = 40000, /* strokes, in one frame */
};

/* Seconds of paths that are shown. Time in which the takes agree does not count, so a shot stays on
 * screen however long the edit took. */
static const double shown_time = 3;
static const float same_place = 0.004F;

void vl_ghosts_free(vl_ghosts *ghosts) {
  vl_trace_free(&ghosts->paths);
  vl_trace_free(&ghosts->last_pose);
}

static bool coincide(const vl_solid *a, const vl_solid *b) {
  return a->figure == b->figure && fabsf(a->position.x - b->position.x) < same_place &&
         fabsf(a->position.y - b->position.y) < same_place &&
         fabsf(a->position.z - b->position.z) < same_place;
}

/* Items that each hold a solid, and where the last match was found: the next most likely follows.
 */
typedef struct lineup {
  const char *first;
  size_t count;
  size_t item_size;
  size_t next;
} lineup;

static bool has_twin(lineup *others, const vl_solid *solid) {
  for (size_t i = 0; i < others->count; i++) {
    size_t at = (others->next + i) % others->count;
    if (coincide(solid, (const vl_solid *)(others->first + at * others->item_size))) {
      others->next = at + 1;
      return true;
    }
  }
  return false;
}

void vl_ghosts_pose(vl_ghosts *ghosts, const vl_world *old, const vl_world *present,
                    uint64_t step) {
  vl_scene scenes[2] = {vl_scene_empty(vl_default_allocator()),
                        vl_scene_empty(vl_default_allocator())};
  vl_gather_bodies(&scenes[0], old, 1);
  vl_gather_bodies(&scenes[1], present, 1);
  const vl_array *olds = &scenes[0].lists[VL_SCENE_SOLIDS];
  const vl_array *news = &scenes[1].lists[VL_SCENE_SOLIDS];
  lineup others = {news->items, news->count, sizeof(vl_solid)};
  vl_trace *pose = &ghosts->last_pose;
  vl_trace_free(pose);
  *pose = (vl_trace){calloc(most_posed, sizeof(vl_stroke)), .last_step = step};
  uint32_t count = olds->count + news->count <= 2 * most_compared ? olds->count : 0;
  for (uint32_t i = 0; pose->strokes != NULL && i < count && pose->count < most_posed; i++) {
    const vl_solid *solid = (const vl_solid *)olds->items + i;
    if (solid->figure != VL_FIGURE_PLANE && !vl_is_held(solid, &scenes[0]) &&
        !has_twin(&others, solid)) {
      pose->strokes[pose->count++] = vl_stroke_of(solid, step);
    }
  }
  vl_scene_free(&scenes[0]);
  vl_scene_free(&scenes[1]);
}

static vl_vec3 place_of(const vl_stroke *stroke, double ticks_later) {
  return vl_add_scaled(vl_from_floats(stroke->solid.position), vl_from_floats(stroke->motion),
                       ticks_later);
}

static const vl_model *model_in(const vl_scene *scene, uint64_t fingerprint) {
  const vl_array *solids = &scene->lists[VL_SCENE_SOLIDS];
  for (uint32_t i = 0; i < solids->count; i++) {
    const vl_model *model = ((const vl_solid *)solids->items)[i].model;
    if (model != NULL && model->fingerprint == fingerprint) {
      return model;
    }
  }
  return NULL;
}

/* It borrows the image, and the way that it faces, from a sprite of the present take. */
static void draw_sprite(const vl_solid *ghost, vl_scene *scene) {
  const vl_array *sprites = &scene->lists[VL_SCENE_SPRITES];
  for (uint32_t i = 0; i < sprites->count; i++) {
    vl_sprite sprite = ((const vl_sprite *)sprites->items)[i];
    vl_color tag = vl_image_tag(sprite.image);
    if (memcmp(&tag, &ghost->color, sizeof tag) == 0) {
      sprite.position = ghost->position;
      sprite.width = ghost->size.x;
      sprite.height = ghost->size.y;
      sprite.color = vl_color_faded(VL_GHOST_COLOR, 0.7);
      memcpy(sprite.region, ghost->rotation, sizeof sprite.region);
      vl_scene_add_sprite(scene, &sprite);
      return;
    }
  }
}

static void draw_body(const vl_stroke *stroke, double ticks_later, vl_scene *scene) {
  vl_solid solid = stroke->solid;
  solid.position = vl_to_floats(place_of(stroke, ticks_later));
  if (solid.figure == VL_STROKE_SPRITE) {
    draw_sprite(&solid, scene);
    return;
  }
  solid.color = vl_color_faded(VL_GHOST_COLOR, 0.45);
  solid.glow = 0.7F;
  solid.model = solid.figure == VL_FIGURE_MODEL ? model_in(scene, stroke->model) : NULL;
  if (solid.figure == VL_FIGURE_MODEL && solid.model == NULL) {
    solid.figure = VL_FIGURE_SPHERE;
    solid.size = (vec3s){{0.4F, 0.4F, 0.4F}};
  }
  vl_scene_add_solid(scene, &solid);
}

/* An aim is drawn flat, so that no wall hides it. */
static void draw_path(const vl_stroke *stroke, double ticks, vl_color color, vl_scene *scene) {
  if (stroke->solid.figure != VL_STROKE_AIM) {
    vl_scene_add_line(scene, &(vl_line){vl_to_floats(place_of(stroke, -ticks / 2)),
                                        vl_to_floats(place_of(stroke, ticks / 2)), color});
    return;
  }
  vl_pixel from;
  vl_pixel to;
  if (vl_viewpoint_project(&scene->viewpoint, place_of(stroke, -0.5), &from) &&
      vl_viewpoint_project(&scene->viewpoint, place_of(stroke, 0.5), &to)) {
    vl_scene_add_mark(scene,
                      &(vl_mark){VL_MARK_LINE, (float)from.x, (float)from.y, (float)(to.x - from.x),
                                 (float)(to.y - from.y), .size = 2, .depth = 1, .color = color});
  }
}

static lineup lineup_at(const vl_trace *trace, uint64_t step) {
  size_t first = vl_trace_count_to(trace, step - 1);
  size_t count = vl_trace_count_to(trace, step) - first;
  return (lineup){count > 0 ? (const char *)&trace->strokes[first].solid : NULL, count,
                  sizeof(vl_stroke)};
}

typedef struct look {
  vl_color color;
  double dash;        /* the share of the path that is drawn */
  uint64_t bodies_at; /* the step whose solids are drawn too; or 0 */
  double ticks_later;
} look;

/* Draws the latest strokes, up to a step, that the other take lacks. */
static bool draw_differences(const vl_trace *trace, const vl_trace *other, const vl_world *world,
                             uint64_t step, const look *style, vl_scene *scene) {
  double stride = (double)vl_trace_stride(world);
  double allowed = shown_time * vl_world_def_of(world)->tick_rate;
  double age = 0;
  uint64_t last_drawn = 0;
  size_t end = vl_trace_count_to(trace, step);
  lineup others = {0};
  for (size_t i = end; i-- > 0 && end - i < most_searched && age < allowed;) {
    const vl_stroke *stroke = &trace->strokes[i];
    if (i + 1 == end || stroke->step != stroke[1].step) {
      others = lineup_at(other, stroke->step);
    }
    others.next += others.count > 1 ? others.count - 2 : 0;
    if (has_twin(&others, &stroke->solid)) {
      continue;
    }
    age += last_drawn > 0 ? vl_min((double)(last_drawn - stroke->step), stride) : 0;
    last_drawn = stroke->step;
    double strength = vl_clamp(2.5 * (1 - age / allowed), 0, 0.85);
    if (!stroke->is_part) {
      draw_path(stroke, stride * style->dash, vl_color_faded(style->color, strength), scene);
    }
    if (stroke->step == style->bodies_at && stroke->solid.figure != VL_STROKE_AIM) {
      draw_body(stroke, style->ticks_later, scene);
    }
  }
  return last_drawn > 0;
}

bool vl_ghosts_draw(const vl_ghosts *ghosts, const vl_trace *present, const vl_world *world,
                    uint64_t step, vl_scene *scene) {
  const vl_trace *pose = &ghosts->last_pose;
  bool is_posed = pose->strokes != NULL && step >= pose->last_step;
  for (size_t i = 0; is_posed && i < pose->count; i++) {
    draw_body(&pose->strokes[i], 0, scene);
  }
  look old = {VL_GHOST_COLOR, 0.55};
  if (!is_posed && step <= ghosts->paths.last_step) {
    old.bodies_at = step - step % vl_trace_stride(world);
    old.ticks_later = (double)(step - old.bodies_at) + scene->fraction - 0.5;
  }
  uint64_t shared = step < ghosts->paths.last_step ? step : ghosts->paths.last_step;
  bool has_old = draw_differences(&ghosts->paths, present, world, shared, &old, scene);
  bool has_new = draw_differences(present, &ghosts->paths, world, shared,
                                  &(look){VL_NEW_PATH_COLOR, 1}, scene);
  return has_old || has_new || (is_posed && pose->count > 0);
}
