/* The least that a tick of 100,000 things can cost: one loop over their numbers, with no launches,
 * no collision and no script. */
#include <math.h>
#include <stdio.h>

#include "support.h"

enum {
  count = 100000,
  ticks = 200,
  rounds = 5
};

typedef struct things {
  float floats[14][count];
  double doubles[7][count];
  float positions[3 * count];
} things;

/* A cubic in Horner form, a start and a rate. */
static void fly_missiles(things *restrict all, double time) {
  float(*c)[count] = all->floats;
  for (size_t i = 0; i < count; i++) {
    float t = ((float)time - c[12][i]) * c[13][i];
    all->positions[3 * i] = ((c[0][i] * t + c[1][i]) * t + c[2][i]) * t + c[3][i];
    all->positions[3 * i + 1] = ((c[4][i] * t + c[5][i]) * t + c[6][i]) * t + c[7][i];
    all->positions[3 * i + 2] = ((c[8][i] * t + c[9][i]) * t + c[10][i]) * t + c[11][i];
  }
}

/* A position, a velocity and a start. */
static void fly_shells(things *restrict all, double time) {
  double(*s)[count] = all->doubles;
  for (size_t i = 0; i < count; i++) {
    double t = time - s[6][i];
    all->positions[3 * i] = (float)(s[0][i] + s[3][i] * t);
    all->positions[3 * i + 1] = (float)(s[1][i] + (s[4][i] - 4.905 * t) * t);
    all->positions[3 * i + 2] = (float)(s[2][i] + s[5][i] * t);
  }
}

/* An offset and a velocity on each axis. */
static void swing_springs(things *restrict all, double time) {
  (void)time;
  for (int axis = 0; axis < 3; axis++) {
    for (size_t i = 0; i < count; i++) {
      double offset = all->doubles[axis][i];
      double velocity = all->doubles[3 + axis][i];
      all->doubles[axis][i] = 0.8 * offset + 0.6 * velocity;
      all->doubles[3 + axis][i] = 0.8 * velocity - 0.6 * offset;
    }
  }
}

static double time_loop(void (*volatile loop)(things *, double), things *all) {
  double best = INFINITY;
  for (int round = 0; round < rounds; round++) {
    double start = cpu_seconds();
    for (int tick = 0; tick < ticks; tick++) {
      loop(all, tick / 60.0);
    }
    best = fmin(best, cpu_seconds() - start);
  }
  return 1e9 * best / ticks / count;
}

int main(void) {
  static _Alignas(64) things all;
  for (size_t i = 0; i < count; i++) {
    for (int row = 0; row < 14; row++) {
      all.floats[row][i] = (float)(1 + (i + row) % 17);
      all.doubles[row / 2][i] = all.floats[row][i];
    }
  }
  double missiles = time_loop(fly_missiles, &all);
  double shells = time_loop(fly_shells, &all);
  double springs = time_loop(swing_springs, &all);
  printf("bare loops: %.2f ns a missile, %.2f a shell, %.2f a spring\n", missiles, shells, springs);
  /* A cart's place is a point on a cubic too. */
  log_row("bare|missiles|%g\nbare|carts|%g\nbare|springs|%g\n", missiles, missiles, springs);
  log_row("bare|shells|%g\nbare|spheres|%g\nbare|targets|%g\n", shells, shells, shells);
  return 0;
}
