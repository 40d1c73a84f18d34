/* The distance between two convex shapes, by the method of Gilbert, Johnson and Keerthi. */
#include "collision/convex.h"

#define MAX_ITERATIONS 64
#define WITNESS_BISECTIONS 48

vl_probe vl_probe_of(const vl_convex *shape, vl_quat rotation, vl_convex *core) {
  *core = *shape;
  if (shape->kind == VL_CONVEX_BOX) {
    return (vl_probe){0, core, rotation};
  }
  /* An ellipsoid gives up a thin skin, because cores that stay apart have a well-defined normal. */
  double least = vl_min(shape->half.x, vl_min(shape->half.y, shape->half.z));
  double radius = vl_is_ball(shape) ? least : least / 50;
  core->half = vl_sub(shape->half, vl_all(radius));
  return (vl_probe){radius, vl_largest(core->half) + core->stem > 0 ? core : NULL, rotation};
}

typedef struct pair {
  const vl_probe *probe;
  vl_vec3 position;
  const vl_convex *shape;
} pair;

/* The point of the probe's core that lies farthest against `normal`. */
static vl_vec3 probe_front(const pair *both, vl_vec3 normal) {
  vl_quat rotation = both->probe->rotation;
  vl_vec3 direction = vl_rotate(vl_quat_inverse(rotation), vl_negate(normal));
  return vl_add(both->position,
                vl_rotate(rotation, vl_convex_support(both->probe->core, direction)));
}

/* A point of the shape less the core. The origin is as far from that set as they are apart. */
static vl_vec3 difference_support(const pair *both, vl_vec3 normal) {
  return vl_sub(vl_convex_support(both->shape, normal), probe_front(both, normal));
}

static vl_nearest separation_along(const pair *both, vl_vec3 normal) {
  return (vl_nearest){normal, -vl_dot(normal, difference_support(both, normal)), false};
}

/* Replaces the simplex by the nearest of the three faces that join it to `apex`, and returns how
 * near the origin is to that. The distance is zero if the four points enclose the origin. */
static vl_nearest grow_simplex(vl_triangle *simplex, vl_vec3 apex) {
  vl_triangle base = *simplex;
  vl_nearest best = {.distance = INFINITY};
  /* Four points in one plane enclose nothing, whatever rounding says of their sides. */
  vl_vec3 rise = vl_sub(apex, base.corners[0]);
  bool encloses = fabs(vl_dot(base.normal, rise)) > 1e-9 * vl_largest(rise);
  for (int i = 0; i < 3; i++) {
    vl_triangle face = vl_triangle_of(apex, base.corners[i], base.corners[(i + 1) % 3]);
    double inward = vl_dot(face.normal, vl_sub(base.corners[(i + 2) % 3], apex));
    encloses = encloses && inward * vl_dot(face.normal, apex) < 0;
    vl_nearest nearest = vl_triangle_nearest(&face, vl_all(0));
    if (nearest.distance < best.distance) {
      best = nearest;
      *simplex = face;
    }
  }
  if (encloses) {
    best.distance = 0;
  }
  return best;
}

static vl_nearest way_out(const pair *both) {
  vl_vec3 normal = vl_convex_nearest(both->shape, both->position).normal;
  if (both->shape->kind == VL_CONVEX_TRIANGLE) {
    vl_vec3 face = both->shape->triangle.normal;
    normal = vl_dot(face, normal) < 0 ? vl_negate(face) : face;
  }
  return separation_along(both, normal);
}

static vl_nearest pair_nearest(const pair *both) {
  vl_nearest best = way_out(both);
  vl_vec3 first = difference_support(both, best.normal);
  vl_triangle simplex = {{first, first, first}, vl_all(0)};
  vl_nearest upper = vl_triangle_nearest(&simplex, vl_all(0));
  double tolerance = 1e-13 * (upper.distance + vl_largest(both->position));
  for (int i = 0; i < MAX_ITERATIONS && upper.distance > tolerance; i++) {
    vl_vec3 apex = difference_support(both, upper.normal);
    double separation = -vl_dot(upper.normal, apex);
    if (separation > best.distance) {
      best = (vl_nearest){upper.normal, separation, false};
    }
    if (upper.distance - best.distance <= tolerance) {
      break;
    }
    vl_nearest nearer = grow_simplex(&simplex, apex);
    if (nearer.distance >= upper.distance) {
      break;
    }
    upper = nearer;
  }
  return best;
}

vl_nearest vl_probe_nearest(const vl_probe *probe, vl_vec3 position, const vl_convex *shape) {
  if (probe->core == NULL) {
    return vl_convex_nearest(shape, position);
  }
  pair both = {probe, position, shape};
  if (shape->kind == VL_CONVEX_PLANE) {
    return (vl_nearest){vl_v3(0, 1, 0), probe_front(&both, vl_v3(0, 1, 0)).y, true};
  }
  if (!vl_is_ball(shape)) {
    return pair_nearest(&both);
  }
  /* Against its stem alone, the search ends in a few steps. */
  vl_convex stem = {.kind = VL_CONVEX_ROUND, .stem = shape->stem};
  both.shape = &stem;
  vl_nearest nearest = pair_nearest(&both);
  nearest.distance -= shape->half.x;
  return nearest;
}

vl_vec3 vl_probe_witness(const vl_probe *probe, vl_vec3 position, const vl_convex *shape,
                         vl_vec3 normal) {
  if (probe->core == NULL) {
    return position;
  }
  pair both = {probe, position, shape};
  vl_vec3 front = probe_front(&both, normal);
  vl_vec3 axis = vl_rotate(probe->rotation, vl_v3(0, 1, 0));
  if (fabs(vl_dot(axis, normal)) > 1e-7) {
    return front;
  }
  /* Its side touches: find the stretch that does, nearest to the middle. */
  vl_vec3 middle = vl_add_scaled(front, axis, -vl_dot(vl_sub(front, position), axis));
  middle = vl_add_scaled(middle, normal, 1e-3);
  double slope = vl_dot(vl_convex_nearest(shape, middle).normal, axis);
  double near = 0;
  double far = slope > 0 ? -probe->core->stem : probe->core->stem;
  for (int i = 0; i < WITNESS_BISECTIONS; i++) {
    double between = (near + far) / 2;
    vl_vec3 there = vl_convex_nearest(shape, vl_add_scaled(middle, axis, between)).normal;
    if (vl_dot(there, axis) * slope > 1e-12) {
      near = between;
    } else {
      far = between;
    }
  }
  return vl_add_scaled(vl_add_scaled(middle, axis, near), normal, -1e-3);
}
