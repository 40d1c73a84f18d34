/* Makes bodies for tests. Each fails the test if it cannot. */
#ifndef VOLLEY_TESTS_BODIES_H
#define VOLLEY_TESTS_BODIES_H

#include "core/check.h"
#include "volley/body.h"

/* A test whose `*state` is a fresh world at 60 Hz. */
#define world_test(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)

int open_world(void **state);
int close_world(void **state);

vl_id make_box(vl_world *world, vl_vec3 position, vl_vec3 size);
vl_id make_sphere(vl_world *world, vl_vec3 position, double radius);
vl_id make_capsule(vl_world *world, vl_vec3 position, double radius, double height);
vl_id make_plane(vl_world *world, double height);
/* From three corners a triangle. */
vl_id make_mesh(vl_world *world, const vl_vec3 *corners, uint32_t triangle_count);
/* A box, sphere, capsule or mesh of a few metres, turned and scaled at random. */
vl_id make_random_body(vl_world *world, vl_random *random, double reach);

/* Writes the corners of 2 * cells * cells triangles that cover x and z from -half to half, with
 * heights within `bumps` of zero. They are all exact as floats. */
void write_terrain(vl_vec3 *corners, int cells, double half, double bumps);
/* Likewise 2 * rings * rings triangles, which close a lumpy cave about the origin. Its wall is
 * between 0.8 and 1.2 radii away at the corners. */
void write_cave(vl_vec3 *corners, int rings, double radius);

void set_option(vl_world *world, vl_id id, const char *name, const void *value);
void set_number(vl_world *world, vl_id id, const char *name, double value);
void set_vector(vl_world *world, vl_id id, const char *name, vl_vec3 value);
void set_flag(vl_world *world, vl_id id, const char *name, bool value);

/* Fails the test on a miss. */
vl_cast_hit cast_hit(vl_world *world, vl_vec3 from, double radius, vl_vec3 direction);
bool cast_misses(vl_world *world, vl_vec3 from, double radius, vl_vec3 direction);

#endif
