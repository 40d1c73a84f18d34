#include "collision/advance.h"

#include "collision/descent.h"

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
static inline bool is_head_on(const vl_motion *motion, vl_vec3 velocity,
                              const vl_nearest *nearest) {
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

/* When a probe that starts inside the shape has come out of it. */
static double escape_time(const vl_motion *motion, const vl_convex *shape) {
  double margin = motion->rule == VL_OVERLAP_PASSES ? motion->probe.radius : 0;
  double least_step = 0.02 * (vl_largest(shape->half) + shape->stem);
  double time = 0;
  for (int i = 0; i < MAX_STEPS && time <= motion->duration; i++) {
    vl_arc now = vl_arc_after(&motion->arc, time);
    double depth = margin - vl_convex_nearest(shape, now.position).distance;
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
    if (gap < -precision && !brushing) {
      /* It is rising out of an overlap, and may be clear of it by the top of its arc. */
      time += vl_arc_descent(&now, nearest.normal, 0, 2 * (motion->duration - time)) / 2;
    } else {
      time += vl_arc_descent(&now, nearest.normal, gap - bottom, motion->duration - time);
    }
  }
  return false;
}

/* When it crosses a plane that the shape lies behind; 0 if it does not start in front of it. */
static double plane_time(const vl_motion *motion, const vl_arc *arc, vl_vec3 normal, double gap) {
  return gap > 0 ? vl_arc_descent(arc, normal, gap, motion->duration) : 0;
}

/* It cannot touch a box before it has crossed the planes of all the faces that it sees. */
static double box_entry(const vl_motion *motion, vl_vec3 half) {
  const vl_arc *arc = &motion->arc;
  vl_vec3 at = arc->position;
  vl_vec3 gaps = vl_sub(vl_abs(at), vl_add(half, vl_probe_extent(&motion->probe)));
  return vl_max(plane_time(motion, arc, vl_v3(copysign(1, at.x), 0, 0), gaps.x),
                vl_max(plane_time(motion, arc, vl_v3(0, copysign(1, at.y), 0), gaps.y),
                       plane_time(motion, arc, vl_v3(0, 0, copysign(1, at.z)), gaps.z)));
}

bool vl_advance(const vl_motion *motion, const vl_convex *shape, double limit, vl_touch *touch) {
  double time = shape->kind == VL_CONVEX_BOX ? box_entry(motion, shape->half) : 0;
  if (time == 0 && motion->rule >= VL_OVERLAP_ESCAPES && shape->kind != VL_CONVEX_PLANE) {
    time = escape_time(motion, shape);
  }
  return advance_from(motion, shape, time, limit, touch);
}

/* Until the end, lengths along the normal are multiplied by `area`, which saves a division. */
vl_verdict vl_advance_to_face(const vl_motion *motion, const vl_vec3 corners[3], double limit,
                              vl_touch *touch) {
  const vl_arc *arc = &motion->arc;
  vl_vec3 normal = vl_cross(vl_sub(corners[1], corners[0]), vl_sub(corners[2], corners[0]));
  double height = vl_dot(vl_sub(arc->position, corners[0]), normal);
  double area = vl_length(normal);
  double gap = fabs(height) - motion->probe.radius * area;
  if (gap <= precision_of(motion) * area || motion->probe.core != NULL) {
    /* A ray that starts in the plane either stays in it or leaves it for good. */
    bool is_ray = motion->probe.radius <= motion->hair && motion->probe.core == NULL &&
                  vl_largest(arc->acceleration) == 0;
    touch->time = 0;
    return is_ray && fabs(height) < precision_of(motion) * area ? VL_MISSES : VL_UNDECIDED;
  }
  vl_vec3 facing = vl_scale(normal, copysign(1, height));
  touch->time = vl_arc_descent(arc, facing, gap, motion->duration);
  if (touch->time > limit) {
    return VL_MISSES;
  }
  vl_arc now = vl_arc_after(arc, touch->time);
  vl_nearest face = {vl_add(vl_scale(facing, 1 / area), vl_all(0)), 0, true};
  *touch = (vl_touch){touch->time, now.position, face.normal, 0};
  return vl_triangle_covers(corners, normal, now.position) &&
                 is_head_on(motion, now.velocity, &face)
             ? VL_TOUCHES
             : VL_UNDECIDED;
}

bool vl_advance_to_edges(const vl_motion *motion, const vl_vec3 corners[3], double time,
                         double limit, vl_touch *touch) {
  vl_convex shape = {VL_CONVEX_TRIANGLE,
                     .triangle = vl_triangle_of(corners[0], corners[1], corners[2])};
  return advance_from(motion, &shape, time, limit, touch);
}
