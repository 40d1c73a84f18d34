#include "collision/advance.h"

#define MAX_STEPS 200
/* A gap below this share of a hair is closed. */
#define PRECISION 0.01
/* A probe that meets a face at a smaller angle, in radians, is moving along it. */
#define PARALLEL 1e-7

static double precision_of(const vl_motion *motion) {
  return motion->hair * PRECISION;
}

/* How deep a probe may brush past an edge, such as the seam between two tiles of a floor. */
static double graze_of(const vl_motion *motion) {
  return vl_max(vl_min(VL_TOUCH, motion->probe.radius / 50), 2 * precision_of(motion));
}

/* Whether it comes in steeply enough to go deeper than a graze, whatever the shape does next. */
static bool is_head_on(const vl_motion *motion, vl_vec3 velocity, const vl_nearest *nearest) {
  double closing = -vl_dot(velocity, nearest->normal);
  double least = nearest->on_face ? PARALLEL * PARALLEL
                                  : vl_min(8 * graze_of(motion) / motion->probe.radius, 0.5);
  return closing > 0 && closing * closing > least * vl_dot(velocity, velocity);
}

static bool is_leaving(vl_vec3 velocity, vl_vec3 normal) {
  return vl_dot(velocity, normal) > 1e-12 * vl_largest(velocity);
}

/* A point on a triangle is on neither side, so it takes the side that it is heading for. */
static vl_nearest nearest_to(const vl_motion *motion, const vl_arc *now, const vl_convex *shape) {
  vl_nearest nearest = vl_probe_nearest(&motion->probe, now->position, shape);
  if (shape->kind == VL_CONVEX_TRIANGLE && fabs(nearest.distance) < precision_of(motion)) {
    vl_vec3 face = shape->triangle.normal;
    double heading = vl_dot(now->velocity, face);
    double side = heading != 0 ? heading : -vl_dot(now->acceleration, face);
    nearest = (vl_nearest){side < 0 ? vl_negate(face) : face, 0, true};
  }
  return nearest;
}

/* When a centre that starts inside the shape has come out of it. */
static double escape_time(const vl_motion *motion, const vl_convex *shape) {
  double least_step = 0.02 * (vl_largest(shape->half) + shape->stem);
  double time = 0;
  for (int i = 0; i < MAX_STEPS && time <= motion->duration; i++) {
    vl_arc now = vl_arc_after(&motion->arc, time);
    double depth = -vl_convex_nearest(shape, now.position).distance;
    if (depth <= (i == 0 ? VL_TOUCH : 0)) {
      return time;
    }
    double step = vl_max(depth, least_step);
    double speed = vl_length(now.velocity);
    time += 2 * step / (speed + sqrt(speed * speed + 2 * vl_length(now.acceleration) * step));
  }
  return INFINITY;
}

/* Without this last step, an edge could win against the face beside it. Returns the time. */
static double close_gap(const vl_motion *motion, vl_vec3 velocity, double gap, vl_touch *touch) {
  double rest = vl_max(gap, 0) / -vl_dot(velocity, touch->normal);
  rest = vl_min(rest, motion->duration - touch->time);
  touch->position = vl_add_scaled(touch->position, velocity, rest);
  return touch->time += rest;
}

static bool advance_from(const vl_motion *motion, const vl_convex *shape, double time, double limit,
                         vl_touch *touch) {
  double precision = precision_of(motion);
  /* While it brushes the shape, the gap below which that becomes a hit. */
  double bottom = 0;
  bool brushing = false;
  for (int i = 0; i < MAX_STEPS; i++) {
    if (time > (brushing ? motion->duration : limit)) {
      return false;
    }
    vl_arc now = vl_arc_after(&motion->arc, time);
    vl_nearest nearest = nearest_to(motion, &now, shape);
    double gap = nearest.distance - motion->probe.radius;
    if (!brushing) {
      *touch = (vl_touch){time, now.position, nearest.normal, 0};
    }
    if (time == 0 && motion->rule == VL_OVERLAP_HITS && gap < -VL_TOUCH) {
      touch->depth = -gap;
      return true;
    }
    if (gap > precision || is_leaving(now.velocity, nearest.normal)) {
      brushing = false;
      bottom = vl_min(gap, 0);
    } else if (is_head_on(motion, now.velocity, &nearest)) {
      return brushing || close_gap(motion, now.velocity, gap, touch) <= limit;
    } else if (brushing && gap <= bottom + precision) {
      return true;
    } else if (!brushing) {
      brushing = true;
      bottom = vl_min(gap, 0) - graze_of(motion);
    }
    time += vl_arc_descent(&now, nearest.normal, gap - bottom, motion->duration - time);
  }
  return false;
}

/* Most triangles are settled by their plane alone. */
static bool advance_to_triangle(const vl_motion *motion, const vl_convex *shape, double limit,
                                vl_touch *touch) {
  const vl_triangle *triangle = &shape->triangle;
  double height = vl_dot(vl_sub(motion->arc.position, triangle->corners[0]), triangle->normal);
  double gap = fabs(height) - motion->probe.radius;
  if (gap <= precision_of(motion)) {
    /* A ray that starts in the plane either stays in it or leaves it for good. */
    bool is_ray = motion->probe.radius <= motion->hair && vl_largest(motion->arc.acceleration) == 0;
    return !(is_ray && fabs(height) < precision_of(motion)) &&
           advance_from(motion, shape, 0, limit, touch);
  }
  vl_nearest face = {height < 0 ? vl_negate(triangle->normal) : triangle->normal, 0, true};
  double time = vl_arc_descent(&motion->arc, face.normal, gap, motion->duration);
  if (time > limit) {
    return false;
  }
  vl_arc now = vl_arc_after(&motion->arc, time);
  if (vl_triangle_covers(triangle, now.position) && is_head_on(motion, now.velocity, &face)) {
    *touch = (vl_touch){time, now.position, face.normal, 0};
    return true;
  }
  return advance_from(motion, shape, time, limit, touch);
}

bool vl_advance(const vl_motion *motion, const vl_convex *shape, double limit, vl_touch *touch) {
  if (shape->kind == VL_CONVEX_TRIANGLE && motion->probe.core == NULL) {
    return advance_to_triangle(motion, shape, limit, touch);
  }
  bool escapes = motion->rule == VL_OVERLAP_ESCAPES && shape->kind != VL_CONVEX_PLANE;
  return advance_from(motion, shape, escapes ? escape_time(motion, shape) : 0, limit, touch);
}
