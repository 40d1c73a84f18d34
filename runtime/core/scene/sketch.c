#include "volley/sketch.h"

#include <string.h>

typedef struct hud_item {
  vl_mark mark;
  bool is_bar;
  double share;
} hud_item;

typedef enum gizmo_kind {
  GIZMO_LINE,
  GIZMO_ARROW,
  GIZMO_SPHERE,
} gizmo_kind;

typedef struct gizmo {
  gizmo_kind kind;
  vl_color color;
  vl_vec3 from;
  vl_vec3 to;
  double radius;
} gizmo;

typedef struct sketch {
  vl_array hud;
  vl_array letters;
  vl_array gizmos;
} sketch;

static void begin(vl_world *world, void *state) {
  (void)world;
  sketch *drawn = state;
  drawn->hud.count = 0;
  drawn->letters.count = 0;
  drawn->gizmos.count = 0;
}

static void draw_gizmo(vl_scene *scene, const gizmo *item) {
  if (item->kind == GIZMO_SPHERE) {
    vl_scene_add_wire_sphere(scene, item->from, item->radius, item->color);
  } else if (item->kind == GIZMO_ARROW) {
    vl_scene_add_arrow(scene, item->from, item->to, item->color);
  } else {
    vl_line line = {vl_to_floats(item->from), vl_to_floats(item->to), item->color};
    vl_scene_add_line(scene, &line);
  }
}

static void draw(const vl_world *world, const void *state, vl_scene *scene) {
  (void)world;
  const sketch *drawn = state;
  for (uint32_t i = 0; i < drawn->gizmos.count; i++) {
    draw_gizmo(scene, (const gizmo *)drawn->gizmos.items + i);
  }
  for (uint32_t i = 0; i < drawn->hud.count; i++) {
    const hud_item *item = (const hud_item *)drawn->hud.items + i;
    if (item->is_bar) {
      vl_scene_add_bar(scene, &item->mark, item->share);
    } else if (item->mark.kind == VL_MARK_TEXT) {
      vl_scene_add_text(scene, &item->mark, (const char *)drawn->letters.items + item->mark.text);
    } else {
      vl_scene_add_mark(scene, &item->mark);
    }
  }
}

static void release(vl_world *world, void *state) {
  sketch *drawn = state;
  vl_array_free(world, &drawn->hud, sizeof(hud_item));
  vl_array_free(world, &drawn->letters, 1);
  vl_array_free(world, &drawn->gizmos, sizeof(gizmo));
}

const vl_system vl_sketch_system = {
    .name = "sketch",
    .phase = VL_PHASE_LABELS,
    .state_size = sizeof(sketch),
    .begin = begin,
    .draw = draw,
    .release = release,
};

static sketch *sketch_of(vl_world *world) {
  return vl_register_system(world, &vl_sketch_system) ? vl_system_state(world, &vl_sketch_system)
                                                      : NULL;
}

static bool append(vl_world *world, vl_array *array, const void *items, size_t count,
                   size_t item_size, const char *what) {
  size_t needed = array->count + count;
  if (needed > VL_MAX_SKETCHED) {
    return vl_fail(world, "more than %d %s were drawn in one tick", VL_MAX_SKETCHED, what);
  }
  if (needed > array->capacity && !vl_array_reserve(world, array, 2 * needed, item_size)) {
    return false;
  }
  memcpy((char *)array->items + array->count * item_size, items, count * item_size);
  array->count = (uint32_t)needed;
  return true;
}

static bool add_to_hud(vl_world *world, const hud_item *item) {
  sketch *drawn = sketch_of(world);
  return drawn != NULL && append(world, &drawn->hud, item, 1, sizeof *item, "HUD marks");
}

static bool add_gizmo(vl_world *world, const gizmo *item) {
  sketch *drawn = sketch_of(world);
  return drawn != NULL && append(world, &drawn->gizmos, item, 1, sizeof *item, "gizmos");
}

bool vl_hud_mark(vl_world *world, const vl_mark *mark) {
  if (mark->kind == VL_MARK_TEXT) {
    return vl_fail(world, "a text is drawn with vl_hud_text");
  }
  return add_to_hud(world, &(hud_item){.mark = *mark});
}

bool vl_hud_bar(vl_world *world, const vl_mark *rect, double share) {
  return add_to_hud(world, &(hud_item){.mark = *rect, .is_bar = true, .share = share});
}

bool vl_hud_text(vl_world *world, const vl_mark *mark, const char *text) {
  sketch *drawn = sketch_of(world);
  if (drawn == NULL) {
    return false;
  }
  hud_item item = {.mark = *mark};
  item.mark.kind = VL_MARK_TEXT;
  item.mark.text = drawn->letters.count;
  return append(world, &drawn->letters, text, strlen(text) + 1, 1, "bytes of HUD text") &&
         add_to_hud(world, &item);
}

bool vl_gizmo_line(vl_world *world, vl_vec3 from, vl_vec3 to, vl_color color) {
  return add_gizmo(world, &(gizmo){GIZMO_LINE, color, from, to});
}

bool vl_gizmo_arrow(vl_world *world, vl_vec3 from, vl_vec3 to, vl_color color) {
  return add_gizmo(world, &(gizmo){GIZMO_ARROW, color, from, to});
}

bool vl_gizmo_sphere(vl_world *world, vl_vec3 center, double radius, vl_color color) {
  return add_gizmo(world, &(gizmo){GIZMO_SPHERE, color, center, center, radius});
}
