#include "tweaker/pick.h"

#include "volley/query.h"

/* Each of these gives how far along the line it is first met, or INFINITY. A line that was brought
 * into a figure's own space is no longer of unit length, so that the distance stays the world's. */

static double meet_ball(vl_sight_line line, double radius) {
  double a = vl_dot(line.direction, line.direction);
  double b = vl_dot(line.origin, line.direction);
  double c = vl_dot(line.origin, line.origin) - radius * radius;
  double distance = (-b - sqrt(b * b - a * c)) / a;
  return distance >= 0 ? distance : INFINITY;
}

static double meet_unit_box(vl_sight_line line) {
  const double origin[3] = {line.origin.x, line.origin.y, line.origin.z};
  const double direction[3] = {line.direction.x, line.direction.y, line.direction.z};
  double enter = -INFINITY;
  double leave = INFINITY;
  for (int axis = 0; axis < 3; axis++) {
    double low = (-0.5 - origin[axis]) / direction[axis];
    double high = (0.5 - origin[axis]) / direction[axis];
    enter = vl_max(enter, vl_min(low, high));
    leave = vl_min(leave, vl_max(low, high));
  }
  return enter >= 0 && enter <= leave ? enter : INFINITY;
}

static double meet_triangle(vl_sight_line line, const vl_model *model, const uint32_t *corners) {
  vl_vec3 first = vl_from_floats(model->positions[corners[0]]);
  vl_vec3 one = vl_sub(vl_from_floats(model->positions[corners[1]]), first);
  vl_vec3 other = vl_sub(vl_from_floats(model->positions[corners[2]]), first);
  vl_vec3 normal = vl_cross(one, other);
  vl_vec3 offset = vl_sub(line.origin, first);
  vl_vec3 swept = vl_cross(offset, line.direction);
  double slope = -vl_dot(line.direction, normal);
  double u = vl_dot(other, swept) / slope;
  double v = -vl_dot(one, swept) / slope;
  double distance = vl_dot(offset, normal) / slope;
  return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : INFINITY;
}

static double meet_solid(vl_sight_line line, const vl_solid *solid) {
  const float *q = solid->rotation;
  vl_pose pose = {vl_from_floats(solid->position), {q[0], q[1], q[2], q[3]}};
  vl_vec3 shrink = vl_v3(1.0 / solid->size.x, 1.0 / solid->size.y, 1.0 / solid->size.z);
  vl_sight_line own = {vl_mul(vl_pose_unapply(pose, line.origin), shrink),
                       vl_mul(vl_rotate(vl_quat_inverse(pose.rotation), line.direction), shrink)};
  double nearest = INFINITY;
  switch (solid->figure) {
  case VL_FIGURE_SPHERE:
    return meet_ball(own, 0.5);
  case VL_FIGURE_PLANE:
    nearest = -own.origin.y / own.direction.y;
    return nearest >= 0 ? nearest : INFINITY;
  case VL_FIGURE_MODEL:
    for (size_t i = 0; i < solid->model->triangle_count; i++) {
      nearest = vl_min(nearest, meet_triangle(own, solid->model, solid->model->indices + 3 * i));
    }
    return nearest;
  default:
    return meet_unit_box(own);
  }
}

static double meet_disc(vl_sight_line line, vec3s center, double radius) {
  line.origin = vl_sub(line.origin, vl_from_floats(center));
  return meet_ball(line, radius);
}

static double meet_scene(vl_sight_line line, const vl_scene *scene) {
  const vl_solid *solids = scene->lists[VL_SCENE_SOLIDS].items;
  const vl_sprite *sprites = scene->lists[VL_SCENE_SPRITES].items;
  const vl_glow *glows = scene->lists[VL_SCENE_GLOWS].items;
  double nearest = INFINITY;
  for (uint32_t i = 0; i < scene->lists[VL_SCENE_SOLIDS].count; i++) {
    nearest = vl_min(nearest, meet_solid(line, &solids[i]));
  }
  for (uint32_t i = 0; i < scene->lists[VL_SCENE_SPRITES].count; i++) {
    double radius = vl_max(fabsf(sprites[i].width), fabsf(sprites[i].height)) / 2;
    nearest = vl_min(nearest, meet_disc(line, sprites[i].position, radius));
  }
  for (uint32_t i = 0; i < scene->lists[VL_SCENE_GLOWS].count; i++) {
    nearest = vl_min(nearest, meet_disc(line, glows[i].position, glows[i].radius));
  }
  return nearest;
}

vl_id vl_pick(const vl_world *world, vl_pixel pixel) {
  vl_scene scene = vl_scene_empty(vl_default_allocator());
  scene.time = vl_time_at(world, 1);
  scene.viewpoint = vl_camera_viewpoint(world, vl_active_camera(world), 1);
  vl_sight_line line = vl_viewpoint_ray(&scene.viewpoint, pixel);
  vl_id picked = vl_no_id();
  double nearest = INFINITY;
  vl_list types = vl_registered_types(world);
  for (uint32_t i = 0; i < types.count; i++) {
    const vl_type *type = ((const vl_type *const *)types.items)[i];
    const void *record = type->draw != NULL ? vl_first_record(world, type) : NULL;
    for (; record != NULL; record = vl_next_record(record)) {
      for (int list = 0; list < VL_SCENE_LISTS; list++) {
        scene.lists[list].count = 0;
      }
      type->draw(world, record, &scene);
      double distance = meet_scene(line, &scene);
      picked = distance < nearest ? vl_id_of(record) : picked;
      nearest = vl_min(distance, nearest);
    }
  }
  vl_scene_free(&scene);
  return picked;
}

static void add_corner(vl_scene *scene, vl_vec3 corner, vl_vec3 inward, vl_color color) {
  const vl_vec3 arms[3] = {{inward.x, 0, 0}, {0, inward.y, 0}, {0, 0, inward.z}};
  for (int axis = 0; axis < 3; axis++) {
    vl_line line = {vl_to_floats(corner), vl_to_floats(vl_add(corner, arms[axis])), color};
    vl_scene_add_line(scene, &line);
  }
}

void vl_outline(const vl_world *world, vl_id object, vl_color color, vl_scene *scene) {
  const vl_type *type = vl_type_of(world, object);
  if (type == NULL || !type->in_space) {
    return;
  }
  vl_extent extent = vl_extent_empty();
  vl_scene measured = {.fraction = scene->fraction,
                       .time = scene->time,
                       .viewpoint = scene->viewpoint,
                       .extent = &extent};
  /* A gun draws its shots and its preview too, which are no part of it. */
  if (type->draw != NULL && vl_is_body(world, object)) {
    type->draw(world, vl_record_of(world, object, type), &measured);
  }
  if (extent.low.x > extent.high.x) {
    vl_vec3 position = vl_world_pose_at(world, object, scene->fraction).position;
    /* About a pivot that carries the camera, the corners would fill the view. */
    if (vl_distance(position, scene->viewpoint.pose.position) < 2) {
      return;
    }
    vl_extent_add(&extent, position, vl_v3(0.5, 0.5, 0.5));
  }
  vl_vec3 center = vl_mix(extent.low, extent.high, 0.5);
  vl_vec3 half = vl_add(vl_sub(extent.high, center), vl_v3(0.04, 0.04, 0.04));
  for (unsigned corner = 0; corner < 8; corner++) {
    vl_vec3 side = vl_v3(corner & 1U ? 1 : -1, corner & 2U ? 1 : -1, corner & 4U ? 1 : -1);
    vl_vec3 reach = vl_mul(half, side);
    add_corner(scene, vl_add(center, reach), vl_scale(reach, -0.5), color);
  }
}
