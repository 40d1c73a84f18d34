/* Missiles against bodies. A curve is swept as a fixed number of chords, cut at the borders of
 * ticks, so that the swept path is the same at any tick rate. With the default offsets the chords
 * lie within about a millimetre of the curve. */
#include "salvo/missiles.h"

enum {
  chord_count = 128
};

typedef struct chord {
  double t[2];
  double time[2];
} chord;

static chord chord_numbered(vl_missile missile, int number) {
  double from = (double)number / chord_count;
  double to = (double)(number + 1) / chord_count;
  return (chord){{from, to}, {vl_missile_time(missile, from), vl_missile_time(missile, to)}};
}

static vl_vec3 point_on(const vl_world *world, vl_missile missile,
                        const chord *piece, double time) {
  vl_bezier curve =
      vl_missile_curve_at(world, missile, vl_tick_fraction(vl_world_clock(world), time));
  double span = piece->time[1] - piece->time[0];
  double share = span > 0 ? vl_clamp((time - piece->time[0]) / span, 0, 1) : 1;
  return vl_mix(vl_bezier_point(&curve, piece->t[0]), vl_bezier_point(&curve, piece->t[1]), share);
}

bool vl_missile_collide(vl_world *world, vl_missile missile, vl_hit *hit,
                        double *time) {
  const vl_clock *clock = vl_world_clock(world);
  const vl_missile_block *block = missile.flight->block;
  double from = vl_max(block->launch[missile.lane], clock->time);
  double last = vl_min(block->end[missile.lane], clock->end);
  vl_sweep sweep = {.radius = missile.salvo->def.radius,
                    .filter = &missile.salvo->def.collide,
                    .rig = vl_root_of(world, block->fire[missile.lane]->from.object)};
  int first = (int)(vl_missile_parameter(missile, from) * chord_count);
  for (int number = first; number < chord_count && from < last; number++) {
    chord piece = chord_numbered(missile, number);
    double to = number + 1 < chord_count ? vl_clamp(piece.time[1], from, last) : last;
    sweep.from = number == first ? point_on(world, missile, &piece, from) : sweep.to;
    sweep.to = point_on(world, missile, &piece, to);
    sweep.start = vl_tick_fraction(clock, from);
    sweep.end = vl_tick_fraction(clock, to);
    double share = 0;
    if (vl_sweep_sphere(world, &sweep, hit, &share)) {
      *time = vl_lerp(from, to, share);
      return true;
    }
    from = to;
  }
  return false;
}
