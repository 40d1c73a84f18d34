#include "core/collision/brute.h"

static double cast_ball(vl_vec3 offset, vl_vec3 direction, double radius) {
  double a = vl_dot(direction, direction);
  double b = vl_dot(offset, direction);
  double discriminant = b * b - a * (vl_dot(offset, offset) - radius * radius);
  double distance = a > 0 && discriminant >= 0 ? (-b - sqrt(discriminant)) / a : -1;
  return distance >= 0 ? distance : INFINITY;
}

static double cast_rod(vl_vec3 a, vl_vec3 b, vl_vec3 from, vl_vec3 direction, double radius) {
  vl_vec3 edge = vl_sub(b, a);
  vl_vec3 offset = vl_sub(from, a);
  double side = cast_ball(vl_sub(offset, vl_project(offset, edge)),
                          vl_sub(direction, vl_project(direction, edge)), radius);
  double along = isfinite(side) ? vl_dot(vl_add_scaled(offset, direction, side), edge) : -1;
  return vl_min(
      along >= 0 && along <= vl_dot(edge, edge) ? side : INFINITY,
      vl_min(cast_ball(offset, direction, radius), cast_ball(vl_sub(from, b), direction, radius)));
}

/* By Cramer's rule. */
static double cast_face(const vl_vec3 corners[3], vl_vec3 from, vl_vec3 direction) {
  vl_vec3 first = vl_sub(corners[1], corners[0]);
  vl_vec3 second = vl_sub(corners[2], corners[0]);
  vl_vec3 offset = vl_sub(from, corners[0]);
  double determinant = vl_dot(first, vl_cross(direction, second));
  double u = vl_dot(offset, vl_cross(direction, second)) / determinant;
  double v = vl_dot(direction, vl_cross(offset, first)) / determinant;
  double distance = vl_dot(second, vl_cross(offset, first)) / determinant;
  return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : INFINITY;
}

double brute_cast_triangle(const vl_vec3 corners[3], vl_vec3 from, vl_vec3 direction,
                           double radius) {
  vl_vec3 normal =
      vl_normalize(vl_cross(vl_sub(corners[1], corners[0]), vl_sub(corners[2], corners[0])));
  double side = vl_dot(normal, direction) > 0 ? radius : -radius;
  double best = cast_face(corners, vl_add_scaled(from, normal, side), direction);
  for (int i = 0; i < 3 && radius > 0; i++) {
    best = vl_min(best, cast_rod(corners[i], corners[(i + 1) % 3], from, direction, radius));
  }
  return best;
}

static double cast_box(vl_vec3 half, vl_vec3 from, vl_vec3 direction, double radius) {
  static const int triangles[12][3] = {{0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6},
                                       {0, 1, 5}, {0, 5, 4}, {2, 3, 7}, {2, 7, 6},
                                       {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5}};
  double best = INFINITY;
  for (int i = 0; i < 12; i++) {
    vl_vec3 corners[3];
    for (int j = 0; j < 3; j++) {
      int bits = triangles[i][j];
      corners[j] = vl_mul(half, vl_v3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1));
    }
    best = vl_min(best, brute_cast_triangle(corners, from, direction, radius));
  }
  return best;
}

static double cast_mesh(const vl_mesh_def *mesh, vl_vec3 from, vl_vec3 direction, double radius) {
  const vl_vec3 *vertices = mesh->vertices.items;
  const int32_t *indices = mesh->triangles.items;
  double best = INFINITY;
  for (uint32_t i = 0; i < mesh->triangles.count; i++) {
    vl_vec3 corners[3];
    for (int j = 0; j < 3; j++) {
      corners[j] = vl_mul(vertices[*indices++ - 1], mesh->body.scale);
    }
    best = vl_min(best, brute_cast_triangle(corners, from, direction, radius));
  }
  return best;
}

/* In a space where the ends are balls of radius 1. */
static double cast_round(vl_vec3 radii, double stem, vl_vec3 from, vl_vec3 direction,
                         double radius) {
  vl_vec3 shrink = vl_v3(1 / radii.x, 1 / radii.y, 1 / radii.z);
  vl_vec3 top = vl_v3(0, stem / radii.y, 0);
  return cast_rod(vl_negate(top), top, vl_mul(from, shrink), vl_mul(direction, shrink),
                  1 + radius / radii.x);
}

double brute_cast_body(const vl_world *world, vl_id id, vl_vec3 from, vl_vec3 direction,
                       double radius) {
  vl_pose pose = vl_world_pose(world, id);
  from = vl_pose_unapply(pose, from);
  direction = vl_rotate(vl_quat_inverse(pose.rotation), direction);
  vl_vec3 scale = vl_body_def_of(world, id)->scale;
  scale = vl_v3(fabs(scale.x), fabs(scale.y), fabs(scale.z));
  const vl_box_def *box = vl_def_of(world, id, &vl_box_type);
  const vl_sphere_def *sphere = vl_def_of(world, id, &vl_sphere_type);
  const vl_capsule_def *capsule = vl_def_of(world, id, &vl_capsule_type);
  if (box != NULL) {
    return cast_box(vl_scale(vl_mul(box->size, scale), 0.5), from, direction, radius);
  }
  if (sphere != NULL) {
    return cast_round(vl_scale(scale, sphere->radius), 0, from, direction, radius);
  }
  if (capsule != NULL) {
    vl_vec3 radii = vl_scale(scale, capsule->radius);
    double half_height = scale.y * capsule->height / 2;
    radii.y = vl_min(radii.x, half_height);
    return cast_round(radii, half_height - radii.y, from, direction, radius);
  }
  return cast_mesh(vl_def_of(world, id, &vl_mesh_type), from, direction, radius);
}
