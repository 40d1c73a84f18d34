/* When a probe on an arc first meets one convex shape. It flies to the plane that separates the
 * two, looks again, and repeats, so it can never step over the shape. */
#ifndef VOLLEY_CORE_ADVANCE_H
#define VOLLEY_CORE_ADVANCE_H

#include "collision/convex.h"
#include "volley/arc.h"

/* Metres. A shallower overlap is only a touch: meshes hold their vertices in floats. */
#define VL_TOUCH 1e-5

/* What an overlap at the start counts as. Moving along or away from a touch is always a miss. */
typedef enum vl_overlap_rule {
  VL_OVERLAP_HITS,
  VL_OVERLAP_HITS_IF_DEEPENED,
  VL_OVERLAP_ESCAPES, /* the same, but a centre that starts inside a shape may cross it to leave */
  VL_OVERLAP_PASSES,  /* it crosses any shape but a plane or a triangle that it starts to overlap */
} vl_overlap_rule;

/* All in the shape's space. */
typedef struct vl_motion {
  vl_arc arc;
  double duration;
  vl_probe probe; /* at least a hair thick */
  vl_overlap_rule rule;
  double hair; /* from vl_hair */
} vl_motion;

typedef struct vl_touch {
  double time;
  vl_vec3 position; /* of the probe's centre */
  vl_vec3 normal;
  double depth; /* 0 unless an overlap at the start is itself the hit */
} vl_touch;

/* The least radius of a probe at this distance from the origin. It stands well above rounding, so
 * even a ray cannot slip between two triangles, and always stops on its own side of one. */
static inline double vl_hair(double magnitude) {
  return 1e-7 + 1e-12 * magnitude;
}

/* False if there is no touch by `limit`. The result does not otherwise depend on `limit`. */
bool vl_advance(const vl_motion *motion, const vl_convex *shape, double limit, vl_touch *touch);

typedef enum vl_verdict {
  VL_MISSES,
  VL_TOUCHES,
  VL_UNDECIDED, /* but not before `touch->time` */
} vl_verdict;

/* The same for a triangle, in two steps. Its plane alone settles most; the slower second step takes
 * over from the time at which the first was undecided. */
vl_verdict vl_advance_to_face(const vl_motion *motion, const vl_vec3 corners[3], double limit,
                              vl_touch *touch);
bool vl_advance_to_edges(const vl_motion *motion, const vl_vec3 corners[3], double time,
                         double limit, vl_touch *touch);

#endif
