/* Each figure is the best of several frames, between which the world ticks. */
#include <stdio.h>

#include "support.h"
#include "view.h"
#include "volley/body.h"
#include "volley/cannon.h"
#include "volley/label.h"
#include "volley/salvo.h"

enum {
  frames = 12
};

static void add_missiles(vl_world *world, int count) {
  vl_sphere_def boss = vl_sphere_default_def();
  boss.body.object.position = vl_v3(0, 0, -45);
  vl_place target = {vl_sphere_create(world, &boss)};
  vl_salvo_def def = vl_salvo_default_def();
  def.speed = 1;
  def.pattern = (vl_pattern){2 * count, count / 54 + 1, 1.0 / 60};
  vl_salvo_fire(world, vl_salvo_create(world, &def), (vl_place){.point = {0, 0, -15}}, &target, 1,
                NULL);
}

static void add_shells_with(vl_world *world, int count, bool has_trails, double distance) {
  vl_cannon_def def = vl_cannon_default_def();
  def.object.position = vl_v3(0, 0, -distance);
  def.spread = 180;
  def.power = 100;
  def.pattern.count = count;
  def.looks.trail.enabled = has_trails;
  vl_cannon_fire(world, vl_cannon_create(world, &def), NULL, NULL);
}

static void add_shells(vl_world *world, int count) {
  add_shells_with(world, count, true, 40);
}

static void add_far_shells(vl_world *world, int count) {
  add_shells_with(world, count, false, 200);
}

static void add_labels(vl_world *world, int count) {
  vl_random random = vl_random_seeded(1);
  vl_label_def def = vl_label_default_def();
  def.text = "Crate";
  def.bar = 0.7;
  for (int i = 0; i < count; i++) {
    def.object.position = vl_scale(vl_random_cone(&random, vl_v3(0, 0, -1), 25), 10 + i % 90);
    vl_label_create(world, &def);
  }
}

typedef struct scenery {
  const char *name;
  void (*add)(vl_world *world, int count);
  int counts[4]; /* ends with 0 */
} scenery;

/* Returns the milliseconds of a whole frame. */
static double time_frames(vl_view *view, const scenery *kind, int count) {
  vl_world_def def = vl_world_default_def();
  vl_world *world = vl_world_create(&def);
  vl_camera_def camera = vl_camera_default_def();
  vl_camera_create(world, &camera);
  kind->add(world, count);
  double gathering = INFINITY;
  double whole = INFINITY;
  for (int tick = -85; tick < frames; tick++) {
    vl_step(world, NULL);
    if (tick >= 0) {
      double start = cpu_seconds();
      vl_view_gather(view, world, 0.5);
      gathering = vl_min(gathering, 1e3 * (cpu_seconds() - start));
      vl_view_render(view, NULL);
      whole = vl_min(whole, 1e3 * (cpu_seconds() - start));
    }
  }
  unsigned calls = vl_view_draw_calls(view);
  printf("%7d %-24s %6.2f ms a frame, of which gathering %5.2f; %u draw calls\n", count, kind->name,
         whole, gathering, calls);
  log_row("drawing|%s|%d|%g|%g|%u\n", kind->name, count, gathering, whole, calls);
  vl_world_destroy(world);
  return whole;
}

int main(void) {
  static const scenery kinds[] = {
      {"missiles with trails", add_missiles, {1000, 10000, 100000}},
      {"shells with trails", add_shells, {1000, 10000, 100000}},
      {"far shells, no trails", add_far_shells, {10000, 100000, 1000000}},
      {"labels with bars", add_labels, {100, 1000, 10000}},
  };
  char error[512];
  vl_world_def def = vl_world_default_def();
  vl_world *empty = vl_world_create(&def);
  vl_view *view = vl_view_open(VL_VIEW_OFFSCREEN, empty, "", error, sizeof error);
  vl_world_destroy(empty);
  if (view == NULL) {
    puts(error);
    return 1;
  }
  for (const scenery *kind = kinds; kind < kinds + sizeof kinds / sizeof *kinds; kind++) {
    double times[3];
    for (int i = 0; i < 3; i++) {
      times[i] = time_frames(view, kind, kind->counts[i]);
    }
    if (kind->add == add_labels) {
      log_row("budget|ten times the labels drawn (1,000 to 10,000), time|%g|x|12\n",
              times[2] / times[1]);
    }
  }
  vl_view_close(view);
  return 0;
}
