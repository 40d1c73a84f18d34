/* An oracle for casts that shares nothing with the library's: closed forms in doubles, applied to
 * every triangle. */
#ifndef VOLLEY_TESTS_BRUTE_H
#define VOLLEY_TESTS_BRUTE_H

#include "volley/body.h"

/* How far a sphere that starts clear goes along a unit direction; infinity for a miss. */
double brute_cast_triangle(const vl_vec3 corners[3], vl_vec3 from, vl_vec3 direction,
                           double radius);
/* The same for a box, sphere, capsule or written mesh, as it stands now. For an unevenly scaled
 * sphere or capsule the radius must be 0. */
double brute_cast_body(const vl_world *world, vl_id id, vl_vec3 from, vl_vec3 direction,
                       double radius);

#endif
