#include "volley/label.h"

#include <string.h>

#include "volley/hash.h"
#include "volley/query.h"
#include "volley/scene.h"

/* A label fades over this share of its `max_distance`, and over this time as it is covered. */
static const double fading_share = 0.2;
static const double fading_seconds = 0.12;
/* In canvas pixels: how far inside the edge a clamped label stays, and where it starts to lean. */
static const double edge_margin = 16;
static const double leaning_zone = 160;

typedef struct label {
  vl_label_def def;
  bool has_looked;
  bool is_covered;
  double cover[2]; /* from 0 to 1, at the start and the end of the last tick */
} label;

typedef struct label_state {
  bool has_work; /* whether any label is new, may be covered, or is still fading in */
} label_state;

typedef struct placing {
  vl_pixel pixel;
  double distance;
  double opacity;
} placing;

static const vl_limits size_limits = {1, 512};

static const vl_option options[] = {
    {"object", VL_INCLUDE, offsetof(vl_label_def, object), .members = vl_space_options,
     .size = sizeof(vl_object_def)},
    {"offset", VL_VECTOR, offsetof(vl_label_def, offset), .unit = "m",
     .help = "From its position, along the world's axes: it stays overhead as the parent turns."},
    {"text", VL_TEXT, offsetof(vl_label_def, text), .help = "What it says, in one or more lines."},
    {"bar", VL_NUMBER, offsetof(vl_label_def, bar), .initial.number = VL_NONE, .flags = VL_OPTIONAL,
     .help = "How full its bar is; shown clamped to 0..1."},
    {"size", VL_NUMBER, offsetof(vl_label_def, size), .initial.number = 18, .limits = &size_limits,
     .unit = "px", .help = "The size of the letters. The bar scales with it."},
    {"width", VL_NUMBER, offsetof(vl_label_def, width), .initial.number = VL_NONE,
     .limits = &vl_positive, .flags = VL_OPTIONAL, .unit = "px",
     .help = "The width of the bar, in place of five times `size`."},
    {"color", VL_COLOR, offsetof(vl_label_def, color), .initial.color = {255, 255, 255, 255},
     .help = "Of the text and the bar. While it is white, the bar goes from green to red."},
    {"background", VL_COLOR, offsetof(vl_label_def, background),
     .help = "Of a plate behind the text."},
    {"max_distance", VL_NUMBER, offsetof(vl_label_def, max_distance), .initial.number = VL_NONE,
     .limits = &vl_positive, .flags = VL_OPTIONAL | VL_ENDLESS, .unit = "m",
     .help = "It fades out over the last fifth of this distance from the camera."},
    {"occlude", VL_BOOLEAN, offsetof(vl_label_def, occlude),
     .help = "Whether solid bodies, other than its own rig and the camera's, hide it."},
    {"clamp", VL_BOOLEAN, offsetof(vl_label_def, clamp),
     .help = "Whether it stays at the edge of the canvas when its anchor is out of view."},
    {"visible", VL_BOOLEAN, offsetof(vl_label_def, visible), .initial.boolean = true,
     .help = "Whether it is shown."},
    {0},
};

static vl_vec3 anchor_of(const vl_world *world, const label *self, double fraction) {
  return vl_add(vl_world_pose_at(world, vl_id_of(self), fraction).position, self->def.offset);
}

static double bar_height(const vl_label_def *def) {
  return isnan(def->bar) ? 0 : 0.6 * def->size;
}

/* A text stands on the bar, which is centred on the anchor; a text alone is centred itself. */
static double height_above_anchor(const vl_label_def *def) {
  double text = 0;
  for (const char *line = def->text; line != NULL; line = strchr(line + (*line != '\0'), '\n')) {
    text += 1.3 * def->size;
  }
  return isnan(def->bar) ? text / 2 : text + bar_height(def) / 2;
}

/* Moves the pixel toward the centre of the canvas until it is inside the margins. For an anchor
 * behind the camera, it goes to the edge that the player should turn to. */
static vl_pixel clamped(const vl_label_def *def, const vl_viewpoint *viewpoint, vl_vec3 anchor) {
  vl_pixel center = {viewpoint->canvas.width / 2, viewpoint->canvas.height / 2};
  vl_pixel pixel = center;
  bool is_ahead = vl_viewpoint_project(viewpoint, anchor, &pixel);
  vl_pixel away = {pixel.x - center.x, pixel.y - center.y};
  if (!is_ahead) {
    vl_vec3 local = vl_pose_unapply(viewpoint->pose, anchor);
    away = fabs(local.x) + fabs(local.y) > 1e-9 ? (vl_pixel){local.x, -local.y} : (vl_pixel){0, 1};
  }
  double above = height_above_anchor(def);
  double margin = edge_margin + (away.y < 0 || isnan(def->bar) ? above : bar_height(def) / 2);
  double beyond = vl_max(fabs(away.x) / vl_max(center.x - edge_margin, 1),
                         fabs(away.y) / vl_max(center.y - margin, 1));
  if (is_ahead && beyond <= 1) {
    return pixel;
  }
  return (vl_pixel){center.x + away.x / beyond, center.y + away.y / beyond};
}

static bool place(const label *self, const vl_viewpoint *viewpoint, vl_vec3 anchor, placing *at) {
  const vl_label_def *def = &self->def;
  at->distance = vl_distance(anchor, viewpoint->pose.position);
  at->opacity = 1;
  if (!isnan(def->max_distance)) {
    at->opacity = vl_min((1 - at->distance / def->max_distance) / fading_share, 1);
  }
  if (!def->visible || at->opacity <= 0) {
    return false;
  }
  if (def->clamp) {
    at->pixel = clamped(def, viewpoint, anchor);
    return true;
  }
  return vl_viewpoint_project(viewpoint, anchor, &at->pixel);
}

static bool is_covered(vl_world *world, const label *self, vl_id camera,
                       const vl_viewpoint *viewpoint) {
  vl_vec3 anchor = anchor_of(world, self, 1);
  placing at;
  if (!place(self, viewpoint, anchor, &at)) {
    return false;
  }
  vl_id own_rig = vl_root_of(world, vl_id_of(self));
  vl_filter filter = {.ignore = {&own_rig, 1}};
  vl_sweep sight = {
      viewpoint->pose.position,        anchor, .start = 1, .end = 1, .filter = &filter,
      .rig = vl_root_of(world, camera)};
  vl_pixel pixel;
  if (vl_viewpoint_project(viewpoint, anchor, &pixel)) {
    sight.from = vl_viewpoint_ray(viewpoint, pixel).origin;
  }
  /* An anchor that lies on a surface is not behind it. */
  vl_hit hit;
  double share = 0;
  return vl_sweep_sphere(world, &sight, &hit, &share) && (1 - share) * at.distance > 0.01;
}

static bool tick(vl_world *world, void *state) {
  label_state *labels = state;
  label *self = vl_first_record(world, &vl_label_type);
  if (self == NULL || !labels->has_work) {
    return true;
  }
  labels->has_work = false;
  vl_id camera = vl_active_camera(world);
  vl_viewpoint viewpoint = vl_camera_viewpoint(world, camera, 1);
  /* Not by the game's clock: a label fades also while the game stands still. */
  double step = 1 / (fading_seconds * vl_world_def_of(world)->tick_rate);
  for (; self != NULL; self = vl_next_record(self)) {
    self->is_covered = self->def.occlude && is_covered(world, self, camera, &viewpoint);
    self->cover[0] = self->has_looked ? self->cover[1] : self->is_covered;
    self->cover[1] = vl_clamp(self->cover[0] + (self->is_covered ? step : -step), 0, 1);
    self->has_looked = true;
    labels->has_work |= self->def.occlude || self->cover[0] > 0;
  }
  return true;
}

static vl_color bar_color(const vl_label_def *def) {
  static const vl_vec3 empty_to_full[3] = {{240, 72, 72}, {250, 200, 70}, {96, 220, 120}};
  if ((def->color.r & def->color.g & def->color.b) != 255) {
    return def->color;
  }
  double level = 2 * vl_clamp(def->bar, 0, 1);
  int half = level > 1;
  vl_vec3 mixed = vl_mix(empty_to_full[half], empty_to_full[half + 1], level - half);
  return (vl_color){(uint8_t)mixed.x, (uint8_t)mixed.y, (uint8_t)mixed.z, def->color.a};
}

/* The share of the label that lies left of its anchor. Near an edge a clamped one leans inward. */
static double lean_of(const vl_label_def *def, double x, double width) {
  if (!def->clamp) {
    return 0.5;
  }
  double zone = vl_min(leaning_zone, width / 4);
  return 0.5 * vl_min((x - edge_margin) / zone, 1) +
         0.5 * vl_max(1 - (width - edge_margin - x) / zone, 0);
}

static void add_marks(vl_scene *scene, const vl_label_def *def, const placing *at) {
  double lean = lean_of(def, at->pixel.x, scene->viewpoint.canvas.width);
  double height = bar_height(def);
  vl_mark mark = {.y = (float)(at->pixel.y - height / 2), .depth = (float)at->distance};
  if (!isnan(def->bar)) {
    vl_mark bar = mark;
    bar.width = (float)(isnan(def->width) ? 5 * def->size : def->width);
    bar.height = (float)height;
    bar.x = (float)(at->pixel.x - lean * bar.width);
    bar.color = vl_color_faded(bar_color(def), at->opacity);
    vl_scene_add_bar(scene, &bar, def->bar);
  }
  if (def->text != NULL) {
    mark.x = (float)at->pixel.x;
    mark.size = (float)def->size;
    mark.align[0] = (float)lean;
    mark.align[1] = isnan(def->bar) ? 0.5F : 1.12F;
    mark.color = vl_color_faded(def->color, at->opacity);
    mark.background = vl_color_faded(def->background, at->opacity);
    vl_scene_add_text(scene, &mark, def->text);
  }
}

static void draw(const vl_world *world, const void *record, vl_scene *scene) {
  const label *self = record;
  vl_vec3 anchor = anchor_of(world, self, scene->fraction);
  placing at;
  if (scene->extent != NULL) {
    /* A clamped label is meant for what lies off the screen. */
    if (!self->def.clamp) {
      vl_extent_add(scene->extent, anchor, vl_v3(0, 0, 0));
    }
  } else if (place(self, &scene->viewpoint, anchor, &at)) {
    at.opacity *= 1 - vl_lerp(self->cover[0], self->cover[1], scene->fraction);
    if (at.opacity > 0) {
      add_marks(scene, &self->def, &at);
    }
  }
}

static void hash_label(const vl_world *world, const void *record, uint64_t *hash) {
  (void)world;
  vl_hash_integer(hash, ((const label *)record)->is_covered);
}

static const vl_system label_system = {
    .name = "label", .phase = VL_PHASE_LABELS, .state_size = sizeof(label_state), .tick = tick};

static bool configure(vl_world *world, void *record, const vl_option *changed) {
  const label *self = record;
  label_state *labels = vl_system_state(world, &label_system);
  labels->has_work |= changed == NULL || self->def.occlude;
  return true;
}

const vl_type vl_label_type = {
    .name = "label",
    .help = "A text or a bar that is pinned to the world.",
    .options = options,
    .def_size = sizeof(vl_label_def),
    .record_size = sizeof(label),
    .in_space = true,
    .system = &label_system,
    .configure = configure,
    .hash = hash_label,
    .draw = draw,
};

vl_label_def vl_label_default_def(void) {
  vl_label_def def;
  vl_default_def(&vl_label_type, &def);
  return def;
}

vl_id vl_label_create(vl_world *world, const vl_label_def *def) {
  return vl_create(world, &vl_label_type, def);
}

bool vl_label_screen(const vl_world *world, vl_id id, double fraction, vl_pixel *pixel) {
  const label *self = vl_record_of(world, id, &vl_label_type);
  if (self == NULL || (self->def.occlude && self->is_covered)) {
    return false;
  }
  vl_viewpoint viewpoint = vl_camera_viewpoint(world, vl_active_camera(world), fraction);
  placing at;
  if (!place(self, &viewpoint, anchor_of(world, self, fraction), &at)) {
    return false;
  }
  *pixel = at.pixel;
  return true;
}
