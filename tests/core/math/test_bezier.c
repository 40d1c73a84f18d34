/* Lengths and nearest points, against a fine polyline. */
#include "core/check.h"
#include "volley/bezier.h"

enum {
  steps = 20000
};

static vl_bezier random_curve(vl_random *random, int kind) {
  vl_vec3 points[4];
  for (int i = 0; i < 4; i++) {
    points[i] = random_vec3(random, 10);
  }
  points[1] = kind == 3 ? points[0] : points[1];
  return vl_bezier_from(points, kind < 3 ? kind + 2 : 4);
}

static void the_ruler_agrees_with_a_polyline(void **state) {
  (void)state;
  vl_random random = vl_random_seeded(4);
  for (int i = 0; i < 60; i++) {
    vl_bezier curve = random_curve(&random, i % 4);
    vl_ruler ruler = vl_ruler_of(&curve);
    double length = 0;
    for (int step = 1; step <= steps; step++) {
      double t = (double)step / steps;
      vl_vec3 point = vl_bezier_point(&curve, t);
      length += vl_distance(point, vl_bezier_point(&curve, t - 1.0 / steps));
      if (step % 97 == 0) {
        assert_near(vl_ruler_distance(&ruler, t), length, 1e-4);
        assert_vec3_near(vl_bezier_point(&curve, vl_ruler_parameter(&ruler, length)), point, 1e-4);
      }
    }
    assert_near(vl_ruler_length(&ruler), length, 1e-4);
  }
}

static void no_sample_is_nearer_than_the_closest(void **state) {
  (void)state;
  vl_random random = vl_random_seeded(5);
  for (int i = 0; i < 400; i++) {
    vl_bezier curve = random_curve(&random, i % 4);
    vl_vec3 point = random_vec3(&random, 8);
    double found = vl_distance(vl_bezier_point(&curve, vl_bezier_closest(&curve, point)), point);
    for (int step = 0; step <= 500; step++) {
      assert_true(found <= vl_distance(vl_bezier_point(&curve, step / 500.0), point) + 1e-9);
    }
  }
}

static void a_curve_that_doubles_back_has_its_whole_length(void **state) {
  (void)state;
  vl_ruler ruler = vl_ruler_of(&(vl_bezier){{{0, 0, 0}, {10, 0, 0}, {-5, 0, 0}, {5, 0, 0}}});
  assert_near(vl_ruler_length(&ruler), 5 + 2 * sqrt(5), 1e-6);
}

static void a_point_has_no_length_and_no_nan(void **state) {
  (void)state;
  vl_bezier curve = {{{1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 3}}};
  vl_ruler ruler = vl_ruler_of(&curve);
  assert_near(vl_ruler_length(&ruler), 0, 0);
  assert_vec3_near(vl_bezier_point(&curve, vl_ruler_parameter(&ruler, 1)), curve.points[0], 0);
  assert_vec3_near(vl_bezier_tangent(&curve, 0.5), vl_v3(0, 0, 0), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_ruler_agrees_with_a_polyline),
      cmocka_unit_test(no_sample_is_nearer_than_the_closest),
      cmocka_unit_test(a_curve_that_doubles_back_has_its_whole_length),
      cmocka_unit_test(a_point_has_no_length_and_no_nan),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
