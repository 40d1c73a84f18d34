/* volley.rope: a chain of points that hangs from its position, swings, and drapes over bodies. */
#include <volley/hash.h>
#include <volley/plugin.h>
#include <volley/query.h>
#include <volley/scene.h>

enum {
  most_links = 64,
  passes = 12
};

/* A step of its own makes the rope the same at any tick rate. */
static const double step = 1.0 / 240;

typedef struct rope_def {
  vl_object_def object;
  double length;
  int32_t links;
  double drag;
  double radius;
  vl_color color;
  bool on_touch;
} rope_def;

/* The options, then the private state. Volley keeps it, so reloads and replays cover it. */
typedef struct rope {
  rope_def def;
  vl_vec3 points[most_links + 1];
  vl_vec3 before[most_links + 1]; /* one step ago */
  int32_t laid;                   /* the number of links that `points` holds */
  double time;                    /* that `points` has reached */
  vl_id touched;                  /* by the tip, in the last step */
} rope;

static void get_tip(const vl_world *world, const void *record, void *value) {
  (void)world;
  const rope *self = record;
  *(vl_vec3 *)value = self->points[self->laid];
}

static const vl_event_kind touch_event = {"on_touch", &(const vl_option){"body", VL_OBJECT}};

static const vl_option options[] = {
    {"space", VL_INCLUDE, .members = vl_space_options, .size = sizeof(vl_object_def)},
    {"length", VL_NUMBER, offsetof(rope_def, length), .initial.number = 3, .limits = &vl_positive,
     .unit = "m", .help = "From end to end."},
    {"links", VL_INTEGER, offsetof(rope_def, links), .initial.integer = 16,
     .limits = &(const vl_limits){1, most_links}, .help = "The number of straight pieces."},
    {"drag", VL_NUMBER, offsetof(rope_def, drag), .initial.number = 0.5, .limits = &vl_not_negative,
     .unit = "1/s", .help = "How fast a swing dies down."},
    {"radius", VL_NUMBER, offsetof(rope_def, radius), .initial.number = 0.06,
     .limits = &vl_positive, .unit = "m", .help = "Half its thickness."},
    {"color", VL_COLOR, offsetof(rope_def, color), .initial.color = {232, 192, 120, 255},
     .help = "Its colour."},
    {"on_touch", VL_CALLBACK, offsetof(rope_def, on_touch), .event = &touch_event,
     .help = "Called when the tip meets a body."},
    {"tip", VL_VECTOR, .flags = VL_READ_ONLY, .get = get_tip, .unit = "m",
     .help = "Its free end, in the world."},
    {0},
};

/* Runs when a rope is made and when an option changes. Only new `links` hang it afresh. */
static bool configure(vl_world *world, void *record, const vl_option *changed) {
  (void)changed;
  rope *self = record;
  if (self->laid != self->def.links) {
    self->laid = self->def.links;
    self->time = vl_world_clock(world)->now;
    vl_vec3 top = vl_world_pose(world, vl_id_of(self)).position;
    for (int i = 0; i <= self->laid; i++) {
      self->points[i] = vl_add(top, vl_v3(0, -self->def.length * i / self->laid, 0));
      self->before[i] = self->points[i];
    }
  }
  return true;
}

static void swing(rope *self, vl_vec3 gravity) {
  double kept = vl_exp(-self->def.drag * step);
  for (int i = 1; i <= self->laid; i++) {
    vl_vec3 motion = vl_scale(vl_sub(self->points[i], self->before[i]), kept);
    self->before[i] = self->points[i];
    self->points[i] = vl_add(self->points[i], vl_add_scaled(motion, gravity, step * step));
  }
  for (int pass = 0; pass < passes; pass++) {
    for (int i = 1; i <= self->laid; i++) {
      vl_vec3 link = vl_sub(self->points[i], self->points[i - 1]);
      vl_vec3 excess = vl_add_scaled(link, vl_normalize(link), -self->def.length / self->laid);
      double share = i > 1 ? 0.5 : 0; /* the top point is held */
      self->points[i - 1] = vl_add_scaled(self->points[i - 1], excess, share);
      self->points[i] = vl_add_scaled(self->points[i], excess, share - 1);
    }
  }
}

/* Pushes each point out of the bodies, and returns the one that the tip was in. */
static vl_id collide(vl_world *world, rope *self, double fraction) {
  vl_cast probe = {
      .radius = self->def.radius, .rig = self->def.object.parent, .rewind = 1 - fraction};
  vl_id body = vl_no_id();
  for (int i = 1; i <= self->laid; i++) {
    vl_cast_hit found;
    probe.from = self->points[i];
    body = vl_cast_sphere(world, &probe, &found) ? found.hit.body : vl_no_id();
    if (vl_id_is_set(body)) {
      self->points[i] = vl_add_scaled(self->points[i], found.hit.normal, found.depth);
    }
  }
  return body;
}

static bool advance(vl_world *world, rope *self) {
  self->time += step;
  double fraction = vl_tick_fraction(vl_world_clock(world), self->time);
  self->before[0] = self->points[0];
  self->points[0] = vl_world_pose_at(world, vl_id_of(self), fraction).position;
  swing(self, vl_world_settings(world)->gravity);
  vl_id body = collide(world, self, fraction);
  bool is_news = self->def.on_touch && vl_id_is_set(body) && !vl_id_equal(body, self->touched);
  self->touched = body;
  return !is_news || vl_queue_event(world, &(vl_event){&touch_event, self->time, vl_id_of(self),
                                                       .payload = &body});
}

static const vl_type rope_type;

static bool tick(vl_world *world, void *state) {
  (void)state;
  bool is_fine = true;
  for (rope *self = vl_first_record(world, &rope_type); self != NULL; self = vl_next_record(self)) {
    while (self->time + step < vl_world_clock(world)->end + VL_INSTANT) {
      is_fine &= advance(world, self);
    }
  }
  return is_fine;
}

static void hash(const vl_world *world, const void *record, uint64_t *sum) {
  (void)world;
  const rope *self = record;
  vl_hash_integer(sum, vl_id_bits(self->touched));
  for (int i = 0; i <= self->laid; i++) {
    vl_hash_vec3(sum, self->points[i]);
    vl_hash_vec3(sum, self->before[i]);
  }
}

static void draw(const vl_world *world, const void *record, vl_scene *scene) {
  (void)world;
  const rope *self = record;
  double back = (self->time - scene->time) / step; /* a frame lies between two ticks */
  double width = 2 * self->def.radius;
  for (int i = 1; i <= self->laid; i++) {
    vl_vec3 from = vl_mix(self->points[i - 1], self->before[i - 1], back);
    vl_vec3 to = vl_mix(self->points[i], self->before[i], back);
    vl_pose pose = {vl_mix(from, to, 0.5),
                    vl_quat_from_axes(vl_axes_facing(vl_sub(to, from), vl_v3(0, 1, 0)))};
    vl_vec3 size = vl_v3(width, width, vl_distance(from, to) + self->def.radius);
    vl_solid link = vl_solid_at(VL_FIGURE_CYLINDER, pose, size, self->def.color);
    vl_scene_add_solid(scene, &link);
  }
}

static const vl_type rope_type = {
    .name = "rope",
    .help = "A rope that hangs from its position, swings, and drapes over bodies.",
    .options = options,
    .def_size = sizeof(rope_def),
    .record_size = sizeof(rope),
    .in_space = true,
    .system = &(const vl_system){"ropes", VL_PHASE_SHOTS, .tick = tick},
    .configure = configure,
    .hash = hash,
    .draw = draw,
};

static int push(lua_State *L) {
  rope *self = vl_record_of(vl_lua_world(L), vl_lua_check_self(L, &rope_type), &rope_type);
  vl_vec3 velocity = vl_lua_check_vec3(L, 2, "velocity");
  for (int i = 1; i <= self->laid; i++) {
    self->before[i] = vl_add_scaled(self->before[i], velocity, -step * i / self->laid);
  }
  return 0;
}

static const vl_function methods[] = {
    {"push", push, "velocity: volley.Vector", NULL,
     "Sets it swinging, with that speed at its tip."},
    {0},
};

VL_PLUGIN(rope) {
  static const vl_class rope_class = {&rope_type, methods};
  vl_lua_add_class(L, &rope_class);
}
