#include "core/check.h"

#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
  if (!(fabs(actual - expected) <= tolerance)) {
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
  }
}

void check_vec3_near(vl_vec3 actual, vl_vec3 expected, double tolerance, const char *file,
                     int line) {
  if (!(vl_distance(actual, expected) <= tolerance)) {
    print_error("(%.12g, %.12g, %.12g) is not within %g of (%.12g, %.12g, %.12g)\n", actual.x,
                actual.y, actual.z, tolerance, expected.x, expected.y, expected.z);
    _fail(file, line);
  }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
  if (text == NULL || strstr(text, part) == NULL) {
    print_error("\"%s\" does not contain \"%s\"\n", text != NULL ? text : "(null)", part);
    _fail(file, line);
  }
}

vl_world *make_world(double tick_rate) {
  vl_world_def def = vl_world_default_def();
  def.tick_rate = tick_rate;
  vl_world *world = vl_world_create(&def);
  assert_non_null(world);
  return world;
}

vl_id make_node(vl_world *world, vl_id parent, vl_vec3 position) {
  vl_object_def def;
  vl_default_def(&vl_node_type, &def);
  def.parent = parent;
  def.position = position;
  vl_id node = vl_create(world, &vl_node_type, &def);
  assert_true(vl_alive(world, node));
  return node;
}

vl_vec3 random_vec3(vl_random *random, double reach) {
  vl_range range = {-reach, reach};
  double x = vl_random_range(random, range);
  double y = vl_random_range(random, range);
  return vl_v3(x, y, vl_random_range(random, range));
}

vl_quat random_quat(vl_random *random) {
  vl_vec3 axis = random_vec3(random, 1);
  return vl_quat_from_axis(axis, 360 * vl_random_unit(random));
}
