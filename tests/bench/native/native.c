/* Scenes through the C library, each at several sizes, on an allocator that counts. */
#include <stdio.h>
#include <stdlib.h>

#include "support.h"
#include "volley/body.h"
#include "volley/cannon.h"
#include "volley/label.h"
#include "volley/salvo.h"
#include "volley/spring.h"
#include "volley/timer.h"

typedef struct run {
  vl_world *world;
  int count;
  vl_id *ids;
  vl_gun *gun;
  vec3s *positions;
  uint64_t allocations;
} run;

static void *allocate_and_count(void *user, size_t size) {
  ((run *)user)->allocations++;
  return vl_default_allocator().allocate(NULL, size);
}

static vl_vec3 spot(int i) {
  return vl_v3(fmod(i * 0.7548776662, 1) * 180, 10 + i % 97, fmod(i * 0.5698402910, 1) * 180);
}

static void make_salvo(run *self) {
  vl_salvo_def def = vl_salvo_default_def();
  def.pattern = (vl_pattern){self->count / 24 + 1, 1};
  self->ids[0] = vl_salvo_create(self->world, &def);
  self->gun = vl_salvo_gun(self->world, self->ids[0]);
}

static void fire_salvo(run *self) {
  if (self->gun->in_flight < self->count) {
    vl_salvo_fire(self->world, self->ids[0], (vl_place){0}, &(vl_place){.point = {0, 0, -30}}, 1,
                  NULL);
  }
  vl_gun_positions(self->world, self->gun, self->positions);
}

static void make_cannon(run *self) {
  vl_body_def ground = vl_plane_default_def();
  vl_plane_create(self->world, &ground);
  vl_cannon_def def = vl_cannon_default_def();
  def.object.position.y = 1;
  def.pitch = 60;
  def.spread = 30;
  def.power = 100;
  def.pattern.count = self->count / 100 + 1;
  self->ids[0] = vl_cannon_create(self->world, &def);
  self->gun = vl_cannon_gun(self->world, self->ids[0]);
}

static void fire_cannon(run *self) {
  if (self->gun->in_flight < self->count) {
    vl_cannon_fire(self->world, self->ids[0], NULL, NULL);
  }
  vl_gun_positions(self->world, self->gun, self->positions);
}

static void make_balls(run *self) {
  vl_sphere_def def = vl_sphere_default_def();
  for (int i = 0; i < self->count; i++) {
    def.body.object.position = spot(i);
    self->ids[i] = vl_sphere_create(self->world, &def);
  }
}

static void move_balls(run *self) {
  vl_vec3 shift = vl_v3(0.05 * vl_sin(vl_world_clock(self->world)->time), 0, 0);
  for (int i = 0; i < self->count; i++) {
    vl_set_position(self->world, self->ids[i],
                    vl_add(vl_world_pose(self->world, self->ids[i]).position, shift));
  }
  vl_prepare_queries(self->world);
}

static void make_springs(run *self) {
  vl_spring_def def = vl_spring_default_def();
  def.tuning.damping = 0;
  for (int i = 0; i < self->count; i++) {
    def.value = (vl_quantity){spot(i), true};
    self->ids[i] = vl_spring_create(self->world, &def);
  }
}

static void read_springs(run *self) {
  for (int i = 0; i < self->count; i++) {
    self->positions[i] = vl_to_floats(vl_spring_value(self->world, self->ids[i]).value);
  }
}

static void make_timers(run *self) {
  vl_timer_def def;
  vl_default_def(&vl_timer_type, &def);
  def.period = 1.0 / 60;
  def.repeats = true;
  for (int i = 0; i < self->count; i++) {
    vl_create(self->world, &vl_timer_type, &def);
  }
}

static void fire_timers(run *self) {
  while (vl_id_is_set(vl_next_due(self->world))) {
  }
}

typedef struct scene {
  const char *name;
  void (*start)(run *self);
  void (*step)(run *self);
  int warm_ticks;
  int most;
} scene;

static double time_ticks(run *self, const scene *kind, int ticks) {
  double start = cpu_seconds();
  for (int tick = 0; tick < ticks; tick++) {
    vl_tick_begin(self->world, NULL);
    kind->step(self);
    vl_tick_simulate(self->world);
    vl_tick_end(self->world);
  }
  return (cpu_seconds() - start) / ticks;
}

/* Returns the allocations of its steady ticks. */
static uint64_t measure(const scene *kind, int count) {
  run self = {.count = count,
              .ids = malloc(count * sizeof(vl_id)),
              .positions = malloc((2 * count + 2) * sizeof(vec3s))};
  vl_world_def def = vl_world_default_def();
  def.allocator.allocate = allocate_and_count;
  def.allocator.user = &self;
  self.world = vl_world_create(&def);
  kind->start(&self);
  double guess = time_ticks(&self, kind, kind->warm_ticks);
  int ticks = (int)vl_clamp(0.05 / guess, 4, 1000);
  self.allocations = 0;
  double best = INFINITY;
  for (int round = 0; round < 3; round++) {
    best = vl_min(best, time_ticks(&self, kind, ticks));
  }
  printf("%7d %-26s %8.1f ns each; %d allocations\n", count, kind->name, 1e9 * best / count,
         (int)self.allocations);
  log_row("survey|from C: %s|%d|%g\n", kind->name, count, 1e3 * best);
  vl_world_destroy(self.world);
  free(self.ids);
  free(self.positions);
  return self.allocations;
}

int main(void) {
  static const scene scenes[] = {
      {"missiles, with positions", make_salvo, fire_salvo, 300, 1000000},
      {"shells, with positions", make_cannon, fire_cannon, 600, 1000000},
      {"moving bodies", make_balls, move_balls, 4, 100000},
      {"springs, each read", make_springs, read_springs, 4, 1000000},
      {"timers that fire", make_timers, fire_timers, 4, 100000},
  };
  static const int counts[] = {1, 100, 10000, 100000, 1000000};
  uint64_t allocations = 0;
  for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
    for (size_t size = 0; size < sizeof counts / sizeof *counts && counts[size] <= scenes[i].most;
         size++) {
      allocations += measure(&scenes[i], counts[size]);
    }
  }
  log_row("budget|allocations in the steady ticks of the C scenes|%d||0\n", (int)allocations);
  return 0;
}
