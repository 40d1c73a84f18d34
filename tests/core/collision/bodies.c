#include "core/collision/bodies.h"

#include <stdlib.h>

int open_world(void **state) {
  *state = make_world(60);
  return 0;
}

int close_world(void **state) {
  vl_world_destroy(*state);
  return 0;
}

static vl_id made(const vl_world *world, vl_id id) {
  if (!vl_alive(world, id)) {
    fail_msg("%s", vl_error(world));
  }
  return id;
}

vl_id make_box(vl_world *world, vl_vec3 position, vl_vec3 size) {
  vl_box_def def = vl_box_default_def();
  def.body.object.position = position;
  def.size = size;
  return made(world, vl_box_create(world, &def));
}

vl_id make_sphere(vl_world *world, vl_vec3 position, double radius) {
  vl_sphere_def def = vl_sphere_default_def();
  def.body.object.position = position;
  def.radius = radius;
  return made(world, vl_sphere_create(world, &def));
}

vl_id make_capsule(vl_world *world, vl_vec3 position, double radius, double height) {
  vl_capsule_def def = vl_capsule_default_def();
  def.body.object.position = position;
  def.radius = radius;
  def.height = height;
  return made(world, vl_capsule_create(world, &def));
}

vl_id make_plane(vl_world *world, double height) {
  vl_body_def def = vl_plane_default_def();
  def.object.position.y = height;
  return made(world, vl_plane_create(world, &def));
}

vl_id make_mesh(vl_world *world, const vl_vec3 *corners, uint32_t triangle_count) {
  int32_t *indices = malloc(triangle_count * sizeof(int32_t[3]));
  assert_non_null(indices);
  for (uint32_t i = 0; i < 3 * triangle_count; i++) {
    indices[i] = (int32_t)i + 1;
  }
  vl_mesh_def def = vl_mesh_default_def();
  def.vertices = (vl_list){corners, 3 * triangle_count};
  def.triangles = (vl_list){indices, triangle_count};
  vl_id mesh = vl_mesh_create(world, &def);
  free(indices);
  return made(world, mesh);
}

static vl_vec3 as_floats(vl_vec3 v) {
  /* GCC 12 drops a round trip through floats when it vectorises one. */
  volatile vec3s floats = vl_to_floats(v);
  return vl_from_floats(floats);
}

static vl_id make_random_shape(vl_world *world, vl_random *random) {
  vl_vec3 origin = vl_v3(0, 0, 0);
  vl_vec3 size = vl_add(random_vec3(random, 1.4), vl_v3(1.6, 1.6, 1.6));
  switch (vl_random_up_to(random, 3)) {
  case 0:
    return make_box(world, origin, size);
  case 1:
    return make_sphere(world, origin, size.x / 2);
  case 2:
    return make_capsule(world, origin, size.x / 3, size.x + size.y);
  default: {
    vl_vec3 corners[3 * 20];
    for (int i = 0; i < 3 * 20; i++) {
      corners[i] = as_floats(random_vec3(random, 2));
    }
    return make_mesh(world, corners, 20);
  }
  }
}

vl_id make_random_body(vl_world *world, vl_random *random, double reach) {
  vl_id body = make_random_shape(world, random);
  vl_vec3 position = random_vec3(random, reach);
  assert_true(vl_set_pose(world, body, (vl_pose){position, random_quat(random)}));
  if (vl_random_unit(random) < 0.5) {
    vl_vec3 scale = vl_add(random_vec3(random, 0.7), vl_v3(-1.1, 1.1, 1.1));
    set_vector(world, body, "scale", scale);
  }
  return body;
}

static void write_grid(vl_vec3 *corners, int cells, vl_vec3 (*point)(int, int, int, const double *),
                       const double *sizes) {
  static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
  for (int cell = 0; cell < cells * cells; cell++) {
    for (int i = 0; i < 6; i++) {
      *corners++ =
          as_floats(point(cell % cells + steps[i][0], cell / cells + steps[i][1], cells, sizes));
    }
  }
}

static vl_vec3 terrain_point(int column, int row, int cells, const double *sizes) {
  return vl_v3(sizes[0] * (2.0 * column / cells - 1),
               sizes[1] * vl_sin(column * 1.3 + row) * vl_cos(row * 0.7),
               sizes[0] * (2.0 * row / cells - 1));
}

void write_terrain(vl_vec3 *corners, int cells, double half, double bumps) {
  write_grid(corners, cells, terrain_point, (double[]){half, bumps});
}

static vl_vec3 cave_point(int column, int row, int cells, const double *radius) {
  double across[2];
  double down[2];
  vl_sin_cos_degrees(360.0 * (column % cells) / cells, &across[0], &across[1]);
  vl_sin_cos_degrees(180.0 * row / cells, &down[0], &down[1]);
  vl_vec3 unit = vl_v3(down[0] * across[0], down[1], down[0] * across[1]);
  return vl_scale(unit, *radius * (1 + 0.2 * vl_sin(9 * unit.x + 5 * unit.y) * vl_cos(7 * unit.z)));
}

void write_cave(vl_vec3 *corners, int rings, double radius) {
  write_grid(corners, rings, cave_point, &radius);
}

void set_option(vl_world *world, vl_id id, const char *name, const void *value) {
  if (!vl_set_field(world, id, vl_field_named(vl_type_of(world, id)->options, name), value)) {
    fail_msg("%s", vl_error(world));
  }
}

void set_number(vl_world *world, vl_id id, const char *name, double value) {
  set_option(world, id, name, &value);
}

void set_vector(vl_world *world, vl_id id, const char *name, vl_vec3 value) {
  set_option(world, id, name, &value);
}

void set_flag(vl_world *world, vl_id id, const char *name, bool value) {
  set_option(world, id, name, &value);
}

vl_cast_hit cast_hit(vl_world *world, vl_vec3 from, double radius, vl_vec3 direction) {
  vl_cast_hit hit;
  assert_true(vl_cast_sphere(world, &(vl_cast){from, direction, INFINITY, radius}, &hit));
  return hit;
}

bool cast_misses(vl_world *world, vl_vec3 from, double radius, vl_vec3 direction) {
  vl_cast_hit hit;
  return !vl_cast_sphere(world, &(vl_cast){from, direction, INFINITY, radius}, &hit);
}
