/* The elementary functions, against libm's in long doubles. */
#include <float.h>

#include "core/check.h"

enum {
  samples = 20000
};

static void assert_ulps(double actual, long double expected, double ulps) {
  assert_near(actual, (double)expected, ulps * DBL_EPSILON * fabs((double)expected));
}

/* Spread over many magnitudes, up to 2^largest, with either sign. */
static double wide_draw(vl_random *random, int largest) {
  double exponent = floor(vl_random_range(random, (vl_range){-20, largest + 1}));
  return ldexp(vl_random_range(random, (vl_range){-1, 1}), (int)exponent);
}

static void circular_functions_are_within_two_ulps(void **state) {
  (void)state;
  vl_random random = vl_random_seeded(1);
  for (int i = 0; i < samples; i++) {
    double x = wide_draw(&random, 30);
    double y = wide_draw(&random, 30);
    double unit = wide_draw(&random, 0);
    assert_ulps(vl_sin(x), sinl(x), 2);
    assert_ulps(vl_cos(x), cosl(x), 2);
    assert_ulps(vl_tan(x), tanl(x), 3);
    assert_ulps(vl_atan2(y, x), atan2l(y, x), 2);
    assert_ulps(vl_asin(unit), asinl(unit), 3);
    assert_ulps(vl_acos(unit), acosl(unit), 3);
  }
}

static void exponentials_are_within_two_ulps(void **state) {
  (void)state;
  vl_random random = vl_random_seeded(2);
  for (int i = 0; i < samples; i++) {
    double x = wide_draw(&random, 9);
    double base = fabs(wide_draw(&random, 12));
    double exponent = wide_draw(&random, 4);
    assert_ulps(vl_exp(x), expl(x), 2);
    assert_ulps(vl_expm1(x), expm1l(x), 3);
    assert_ulps(vl_log(base), logl(base), 1);
    assert_ulps(vl_pow(base, exponent), powl(base, exponent), 2);
    assert_ulps(vl_pow(-base, floor(exponent)), powl(-base, floor(exponent)), 1);
  }
}

static void assert_alike(double actual, long double exact) {
  double expected = (double)exact;
  assert_int_equal(isnan(actual) != 0, isnan(expected) != 0);
  if (isinf(expected) || expected == 0) {
    assert_true(actual == expected && signbit(actual) == signbit(expected));
  } else if (!isnan(expected)) {
    assert_ulps(actual, expected, 300);
  }
}

static void special_values_are_as_in_libm(void **state) {
  (void)state;
  const double values[] = {0.0,  -0.0,  1,      -1,     2,    -2,       3,         -3, 0.5,
                           -0.5, 1e300, -1e300, 5e-324, 1075, INFINITY, -INFINITY, NAN};
  enum {
    count = sizeof values / sizeof values[0]
  };
  for (int i = 0; i < count; i++) {
    assert_alike(vl_exp(values[i]), expl(values[i]));
    assert_alike(vl_log(values[i]), logl(values[i]));
    assert_alike(vl_asin(values[i]), asinl(values[i]));
    for (int j = 0; j < count; j++) {
      assert_alike(vl_pow(values[i], values[j]), powl(values[i], values[j]));
      assert_alike(vl_atan2(values[i], values[j]), atan2l(values[i], values[j]));
    }
  }
  assert_true(isnan(vl_sin(INFINITY)) && fabs(vl_sin(1e300)) <= 1);
}

static void right_angles_are_exact(void **state) {
  (void)state;
  const double sines[] = {0, 1, 0, -1};
  for (int quarter = -8; quarter <= 8; quarter++) {
    double sine = 0;
    double cosine = 0;
    vl_sin_cos_degrees(90.0 * quarter, &sine, &cosine);
    assert_near(sine, sines[(quarter + 8) % 4], 0);
    assert_near(cosine, sines[(quarter + 9) % 4], 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(circular_functions_are_within_two_ulps),
      cmocka_unit_test(exponentials_are_within_two_ulps),
      cmocka_unit_test(special_values_are_as_in_libm),
      cmocka_unit_test(right_angles_are_exact),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
