/* A scene names no objects. But two scenes an instant apart list the same solids in the same order,
 * which tells what moves, and how. */
#include "replay/trace.h"

#include <stdlib.h>
#include <string.h>

#include "volley/recoil.h"

enum {
  looks_a_second = 30,
  most_movers = 256, /* in one look */
  most_aims = 4,
  crowd = 2000, /* solids */
};

/* Fractions of a tick near its middle, at which nothing is likely to be timed. */
static const double instants[2] = {0.4871, 0.4971};
static const double aim_distance = 10;
static const double arms_length = 1.5;

static void free_scenes(vl_trace *trace) {
  if (trace->scenes[0].allocator.allocate != NULL) {
    vl_scene_free(&trace->scenes[0]);
    vl_scene_free(&trace->scenes[1]);
  }
  memset(trace->scenes, 0, sizeof trace->scenes);
}

void vl_trace_free(vl_trace *trace) {
  free_scenes(trace);
  free(trace->strokes);
  *trace = (vl_trace){0};
}

vl_trace vl_trace_copy(const vl_trace *trace) {
  vl_stroke *strokes = trace->count > 0 ? malloc(trace->count * sizeof *strokes) : NULL;
  if (strokes == NULL) {
    return (vl_trace){.last_step = trace->last_step};
  }
  memcpy(strokes, trace->strokes, trace->count * sizeof *strokes);
  return (vl_trace){strokes, trace->count, trace->count, trace->last_step};
}

static void push(vl_trace *trace, const vl_stroke *stroke) {
  if (trace->count >= VL_MOST_STROKES) {
    size_t old = vl_trace_count_to(trace, trace->strokes[trace->count / 4].step);
    trace->count -= old;
    memmove(trace->strokes, trace->strokes + old, trace->count * sizeof *stroke);
  }
  if (trace->count == trace->capacity) {
    size_t capacity = 2 * trace->capacity + 1024;
    vl_stroke *grown = realloc(trace->strokes, capacity * sizeof *grown);
    if (grown == NULL) {
      return;
    }
    trace->strokes = grown;
    trace->capacity = capacity;
  }
  trace->strokes[trace->count++] = *stroke;
}

bool vl_is_held(const vl_solid *solid, const vl_scene *scene) {
  return vl_distance(vl_from_floats(solid->position), scene->viewpoint.pose.position) < arms_length;
}

vl_color vl_image_tag(const vl_image *image) {
  vl_color tag;
  memcpy(&tag, &image->fingerprint, sizeof tag);
  return tag;
}

void vl_gather_bodies(vl_scene *scene, const vl_world *world, double fraction) {
  vl_scene_gather(scene, world, fraction);
  const vl_array *sprites = &scene->lists[VL_SCENE_SPRITES];
  for (uint32_t i = 0; i < sprites->count; i++) {
    const vl_sprite *sprite = (const vl_sprite *)sprites->items + i;
    vl_solid solid = {VL_STROKE_SPRITE, .position = sprite->position,
                      .size = {{sprite->width, sprite->height, 0}},
                      .color = vl_image_tag(sprite->image)};
    memcpy(solid.rotation, sprite->region, sizeof solid.rotation);
    vl_scene_add_solid(scene, &solid);
  }
}

vl_stroke vl_stroke_of(const vl_solid *solid, uint64_t step) {
  vl_stroke stroke = {step, solid->model != NULL ? solid->model->fingerprint : 0, *solid};
  stroke.solid.model = NULL;
  return stroke;
}

/* As a cart's wheels do with its tub. Shots that merely fly side by side are as alike as twins. */
static bool moves_with(const vl_stroke *part, const vl_stroke *other) {
  vl_vec3 motion = vl_from_floats(part->motion);
  double gap =
      vl_distance(vl_from_floats(part->solid.position), vl_from_floats(other->solid.position));
  bool is_twin = memcmp(&part->solid.size, &other->solid.size, sizeof part->solid.size) == 0;
  return (other->is_part || !is_twin) && gap < arms_length &&
         vl_distance(motion, vl_from_floats(other->motion)) < 0.5 * vl_length(motion);
}

static void add_solids(vl_trace *trace, const vl_world *world, uint64_t step) {
  for (int i = 0; i < 2; i++) {
    if (trace->scenes[i].allocator.allocate == NULL) {
      trace->scenes[i] = vl_scene_empty(vl_default_allocator());
      trace->scenes[i].is_for_tracing = true;
    }
    vl_gather_bodies(&trace->scenes[i], world, instants[i]);
  }
  const vl_array *early = &trace->scenes[0].lists[VL_SCENE_SOLIDS];
  const vl_array *late = &trace->scenes[1].lists[VL_SCENE_SOLIDS];
  for (uint32_t i = 0, movers = 0;
       early->count == late->count && i < late->count && movers < most_movers; i++) {
    const vl_solid *from = (const vl_solid *)early->items + i;
    const vl_solid *to = (const vl_solid *)late->items + i;
    if (memcmp(&from->position, &to->position, sizeof to->position) == 0) {
      continue;
    }
    vl_vec3 place = vl_from_floats(to->position);
    if (from->figure == to->figure && !vl_is_held(to, &trace->scenes[1])) {
      vl_stroke stroke = vl_stroke_of(to, step);
      vl_vec3 shift = vl_sub(place, vl_from_floats(from->position));
      stroke.motion = vl_to_floats(vl_scale(shift, 1 / (instants[1] - instants[0])));
      stroke.is_part =
          movers > 0 && trace->count > 0 && moves_with(&stroke, &trace->strokes[trace->count - 1]);
      push(trace, &stroke);
      movers++;
    }
  }
  trace->spacing = vl_trace_stride(world);
  for (uint32_t count = late->count; count > crowd; count /= 2) {
    trace->spacing *= 2;
  }
  if (late->count > 8 * crowd) {
    free_scenes(trace);
  }
}

static vl_vec3 aim_of(const vl_world *world, const void *recoil, double fraction) {
  vl_pose pose = vl_world_pose_at(world, vl_id_of(recoil), fraction);
  pose = vl_recoil_type.mount(world, recoil, pose, fraction);
  return vl_add(pose.position, vl_rotate(pose.rotation, vl_v3(0, 0, -aim_distance)));
}

static void add_aims(vl_trace *trace, const vl_world *world, uint64_t step) {
  const void *recoil = vl_first_record(world, &vl_recoil_type);
  for (int count = 0; recoil != NULL && count < most_aims; recoil = vl_next_record(recoil)) {
    vl_kick angles = vl_recoil_output_of(world, vl_id_of(recoil)).angles;
    if (fabs(angles.yaw) + fabs(angles.pitch) > 0.02) {
      vl_vec3 from = aim_of(world, recoil, 0);
      vl_vec3 to = aim_of(world, recoil, 1);
      push(trace,
           &(vl_stroke){step,
                        .solid = {VL_STROKE_AIM, .position = vl_to_floats(vl_mix(from, to, 0.5))},
                        .motion = vl_to_floats(vl_sub(to, from))});
      count++;
    }
  }
}

uint64_t vl_trace_stride(const vl_world *world) {
  return (uint64_t)ceil(vl_world_def_of(world)->tick_rate / looks_a_second);
}

void vl_trace_add(vl_trace *trace, const vl_world *world, uint64_t step) {
  if (step <= trace->last_step) {
    return;
  }
  trace->last_step = step;
  add_aims(trace, world, step);
  if (step % (trace->spacing > 0 ? trace->spacing : vl_trace_stride(world)) == 0) {
    add_solids(trace, world, step);
  }
}

size_t vl_trace_count_to(const vl_trace *trace, uint64_t step) {
  size_t low = 0;
  for (size_t high = trace->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (trace->strokes[middle].step <= step) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void vl_trace_cut(vl_trace *trace, uint64_t step) {
  trace->count = vl_trace_count_to(trace, step);
  trace->last_step = step < trace->last_step ? step : trace->last_step;
}
