/* cmocka, and what every C test needs beside it. */
#ifndef VOLLEY_TESTS_CHECK_H
#define VOLLEY_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "volley/object.h"

/* Unlike cmocka's own, these compare doubles and fail on NaN. */
#define assert_near(actual, expected, tolerance)                                                   \
  check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance)                                              \
  check_vec3_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_vec3_near(vl_vec3 actual, vl_vec3 expected, double tolerance, const char *file,
                     int line);
void check_contains(const char *text, const char *part, const char *file, int line);

vl_world *make_world(double tick_rate);
vl_id make_node(vl_world *world, vl_id parent, vl_vec3 position);
/* Each component from -reach to reach. */
vl_vec3 random_vec3(vl_random *random, double reach);
vl_quat random_quat(vl_random *random);

#endif
