/* A stretch of a walk as the tree's kernel sees it: a parabola in floats, thickened by all that
 * drag and rounding may add. */
#ifndef VOLLEY_CORE_BEAM_H
#define VOLLEY_CORE_BEAM_H

#include "collision/convex.h"
#include "collision/tree.h"

/* Several times the relative error of the few float operations in a test. */
#define VL_BEAM_ROUNDING 0x1p-20

/* At a share s of its length, it is at from + s * chord + s * (s - 1) * bend. */
typedef struct vl_beam {
  float from[3];
  float chord[3];
  float bend[3];
  float thickness[3];
  bool is_bent;
  double start; /* the walk's time at s = 0 */
  double share_per_second;
} vl_beam;

static inline void vl_beam_put(float *floats, vl_vec3 v) {
  floats[0] = (float)v.x;
  floats[1] = (float)v.y;
  floats[2] = (float)v.z;
}

/* The share of the acceleration that drag has left after this long. */
static inline double vl_beam_fade(double drag, double time) {
  return 1 - drag * (time - drag * vl_arc_fall(drag, time));
}

static inline vl_beam vl_beam_of(const vl_walk *walk, double start, double duration) {
  vl_arc arc = start > 0 ? vl_arc_after(&walk->arc, start) : walk->arc;
  vl_vec3 chord = vl_scale(arc.velocity, duration);
  vl_vec3 thickness = walk->thickness;
  double magnitude = vl_largest(arc.position) + vl_largest(thickness) + 1e-6;
  vl_beam beam = {.start = start, .share_per_second = duration > 0 ? 1 / duration : 0};
  beam.is_bent = vl_largest(arc.acceleration) > 0;
  if (beam.is_bent) {
    /* Its distance from the chord is a parabola's, for some acceleration that it has on the way. */
    double fade = vl_beam_fade(arc.drag, duration);
    vl_vec3 drop = vl_scale(arc.acceleration, duration * duration / 2);
    chord = vl_add_scaled(chord, arc.acceleration, vl_arc_fall(arc.drag, duration));
    thickness = vl_add_scaled(thickness, vl_abs(drop), fabs(1 - fade) / 8);
    magnitude += vl_largest(chord) + vl_largest(drop);
    vl_beam_put(beam.bend, vl_scale(drop, (1 + fade) / 2));
  }
  vl_beam_put(beam.from, arc.position);
  vl_beam_put(beam.chord, chord);
  vl_beam_put(beam.thickness, vl_add(thickness, vl_all(magnitude * VL_BEAM_ROUNDING)));
  return beam;
}

/* The kernel follows a parabola on one axis. A walk that strays from that is cut in pieces. */
static inline int vl_beam_count(const vl_walk *walk) {
  const int most = 32;
  vl_vec3 pull = vl_abs(walk->arc.acceleration);
  double strongest = vl_largest(pull);
  if (strongest == 0) {
    return 1;
  }
  double stray = pull.x + pull.y + pull.z - strongest;
  double tolerance = 0.5 + vl_largest(walk->thickness);
  int count = 1;
  for (; count < most; count += 1 + count / 3) {
    double time = walk->duration / count;
    double faded = strongest * vl_min(walk->arc.drag * time, 1) / 2;
    if ((stray + faded) * time * time <= 8 * tolerance) {
      break;
    }
  }
  return count;
}

#endif
