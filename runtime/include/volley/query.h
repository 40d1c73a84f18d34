/* Asking where the bodies are. Lengths are in metres. */
#ifndef VOLLEY_QUERY_H
#define VOLLEY_QUERY_H

#include "volley/object.h"

/* Which bodies count. All zeros lets every body count. */
typedef struct vl_filter {
  bool enabled;   /* as a `collide` option: whether to collide at all. Queries do not read it. */
  vl_list layers; /* of const char *: only these, unless it is empty */
  vl_list except; /* of const char * */
  vl_list ignore; /* of vl_id: these objects and their descendants */
} vl_filter;

/* Its members, for a `collide` row: a VL_GROUP of shape "Filter", with VL_SWITCH | VL_READS_TRUE.
 */
extern const vl_option vl_filter_options[];
/* The whole of it, as a group that is no switch: an argument of a query. */
extern const vl_option vl_filter_option;

typedef struct vl_hit {
  vl_id body;
  vl_vec3 point;    /* on the surface */
  vl_vec3 normal;   /* of unit length, away from the body */
  vl_vec3 position; /* the centre of what hit */
} vl_hit;

/* Its members, to include in the table of a longer hit. */
extern const vl_option vl_hit_options[];

/* A sphere that goes straight from one point to another during a part of this tick. */
typedef struct vl_sweep {
  vl_vec3 from;
  vl_vec3 to;
  double radius; /* 0 is a ray */
  double start;  /* fractions of the tick, from 0 to 1 */
  double end;
  const vl_filter *filter; /* may be NULL */
  vl_id rig;               /* this object and its descendants are ignored too */
} vl_sweep;

/* The first solid body that the sphere meets, with each body moving as it does in this tick.
 * `share` is how far it got, from 0 to 1. It may leave an overlap that it starts in: moving along
 * or away from a touched surface is a miss, and moving deeper is a hit at 0. */
bool vl_sweep_sphere(vl_world *world, const vl_sweep *sweep, vl_hit *hit, double *share);

/* A sphere that goes straight through the bodies as they stand at one moment. */
typedef struct vl_cast {
  vl_vec3 from;
  vl_vec3 direction;       /* of any length; zero only looks for an overlap */
  double distance;         /* may be infinite */
  double radius;           /* 0 is a ray */
  const vl_filter *filter; /* may be NULL */
  vl_id rig;               /* this object and its descendants are ignored too */
  /* How far back the moment is, as a share of the tick that is running or last ran; 0 is now. */
  double rewind;
  /* If not NULL, it is asked about each body near the path, and must not change the world. */
  bool (*accepts)(void *user, vl_id body);
  void *user;
} vl_cast;

typedef struct vl_cast_hit {
  vl_hit hit;
  double distance;
  double depth; /* if it is inside: how far along the normal the way out is */
  bool inside;  /* it began in an overlap; this is the deepest */
} vl_cast_hit;

/* The whole of it, as a group. */
extern const vl_option vl_cast_hit_option;

/* The first solid body in the way. Moving along or away from a touched surface is a miss. */
bool vl_cast_sphere(vl_world *world, const vl_cast *cast, vl_cast_hit *hit);

/* A ray between two points against one body, solid or not, as it stands at a fraction of the tick.
 * A ray that starts inside it misses. It never writes to the world. */
bool vl_raycast_body(const vl_world *world, vl_id body, vl_vec3 from, vl_vec3 to, double fraction,
                     vl_hit *hit);

/* Each gives a list of vl_id, solid or not, oldest first, which is valid until the next call of
 * either or until a body is made. `filter` may be NULL. */
vl_list vl_overlap(vl_world *world, vl_vec3 center, double radius, const vl_filter *filter);
vl_list vl_all_bodies(vl_world *world, const vl_filter *filter);

/* The first query after a body has changed brings the world's tree up to date. After this, until a
 * body changes again, vl_cast_sphere writes nothing to the world, so a `draw` hook may call it. */
void vl_prepare_queries(vl_world *world);

/* Whether the object is alive and has a shape. */
bool vl_is_body(const vl_world *world, vl_id id);

#endif
