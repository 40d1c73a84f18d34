#include "camera/probe.h"

#include "volley/body.h"

enum {
  MOST_PUSHES = 24,
  MOST_SHRINKS = 6,
  MOST_RETREATS = 8,
  BISECTIONS = 20
};

/* In metres. The sphere stops this short, so that rounding never leaves it touching. */
static const double skin = 1e-5;

typedef struct sieve {
  const vl_probe *probe;
  vl_id only; /* if it is set, no other body counts; otherwise all but the thin do */
} sieve;

static bool accepts(void *user, vl_id body) {
  const sieve *self = user;
  if (vl_id_is_set(self->only)) {
    return vl_id_equal(body, self->only);
  }
  vl_vec3 size = vl_body_size(self->probe->world, body);
  double middle = vl_max(vl_min(size.x, size.y), vl_min(vl_max(size.x, size.y), size.z));
  return middle >= self->probe->thin;
}

static bool cast(const vl_probe *probe, vl_vec3 from, vl_vec3 way, sieve *among, vl_cast_hit *hit) {
  if (probe->filter != NULL && !probe->filter->enabled) {
    return false;
  }
  vl_cast query = {from,          way,        vl_length(way),      probe->radius,
                   probe->filter, probe->rig, 1 - probe->fraction, among != NULL ? accepts : NULL,
                   among};
  return vl_cast_sphere((vl_world *)probe->world, &query, hit);
}

static bool overlaps(const vl_probe *probe, vl_vec3 point, vl_cast_hit *hit) {
  return cast(probe, point, vl_v3(0, 0, 0), NULL, hit) && hit->inside;
}

static double share_among(const vl_probe *probe, vl_vec3 from, vl_vec3 way, sieve *among) {
  double length = vl_length(way);
  vl_cast_hit hit;
  if (length == 0 || !cast(probe, from, way, among, &hit)) {
    return 1;
  }
  return vl_max(hit.distance - skin, 0) / length;
}

double vl_probe_travel(const vl_probe *probe, vl_vec3 from, vl_vec3 way) {
  return share_among(probe, from, way, NULL);
}

double vl_probe_sight(const vl_probe *probe, vl_vec3 from, vl_vec3 way) {
  return share_among(probe, from, way, probe->thin > 0 ? &(sieve){probe} : NULL);
}

/* In a sharp corner each wall pushes it into the other, so later pushes overshoot. */
static bool push_clear(const vl_probe *probe, vl_vec3 *point) {
  vl_cast_hit hit;
  for (int push = 0; push < MOST_PUSHES; push++) {
    if (!overlaps(probe, *point, &hit)) {
      return true;
    }
    *point = vl_add_scaled(*point, hit.hit.normal, hit.depth * (push < 4 ? 1 : 1.6) + skin);
  }
  return false;
}

static bool is_buried(const vl_probe *probe, vl_vec3 point) {
  vl_cast_hit hit;
  return overlaps(probe, point, &hit) && hit.depth > probe->radius - skin;
}

/* Squeezed out through a thin wall is not clear. */
static bool find_room_near(const vl_probe *probe, vl_vec3 point, vl_vec3 *room) {
  *room = point;
  if (!push_clear(probe, room)) {
    return false;
  }
  vl_probe ray = *probe;
  ray.radius = 0;
  return vl_same(*room, point) || is_buried(probe, point) ||
         vl_probe_travel(&ray, *room, vl_sub(point, *room)) == 1;
}

/* Whether the point pokes right through a wall near its home. A surface within an ankle's height of
 * home is the floor that it stands in, and a home far away says nothing about sides. */
static bool is_walled_off(const vl_probe *probe, vl_vec3 point, vl_vec3 home) {
  static const double ankle = 0.1;
  static const double reach = 3;
  double distance = vl_distance(point, home);
  if (distance <= ankle || distance > reach) {
    return false;
  }
  vl_probe ray = *probe;
  ray.radius = 0;
  vl_vec3 from = vl_mix(home, point, ankle / distance);
  return vl_probe_sight(&ray, from, vl_sub(point, from)) < 1;
}

vl_vec3 vl_probe_find_room(vl_probe *probe, vl_vec3 point, vl_vec3 home) {
  bool starts_at_home =
      (is_buried(probe, point) || is_walled_off(probe, point, home)) && !is_buried(probe, home);
  vl_vec3 start = starts_at_home ? home : point;
  vl_vec3 room = start;
  for (int shrinks = 0; !find_room_near(probe, start, &room); shrinks++) {
    if (shrinks == MOST_SHRINKS) {
      return start;
    }
    probe->radius *= 0.7;
  }
  vl_vec3 way = starts_at_home ? vl_sub(point, room) : vl_v3(0, 0, 0);
  return vl_add_scaled(room, way, vl_probe_travel(probe, room, way));
}

static bool is_in_sight(const vl_probe *probe, vl_vec3 eye, vl_vec3 point) {
  return vl_probe_sight(probe, eye, vl_sub(point, eye)) == 1;
}

static double share_in_sight(const vl_probe *probe, vl_vec3 eye, vl_vec3 from, vl_vec3 way) {
  if (vl_same(eye, from) || is_in_sight(probe, eye, vl_add(from, way))) {
    return 1;
  }
  double seen = 0;
  double step = 0.5;
  for (int i = 0; i < BISECTIONS; i++) {
    if (is_in_sight(probe, eye, vl_add_scaled(from, way, seen + step))) {
      seen += step;
    }
    step /= 2;
  }
  return seen;
}

double vl_probe_rest(const vl_probe *probe, vl_vec3 eye, vl_vec3 from, vl_vec3 way) {
  double share = 1;
  for (int retreat = 0; retreat < MOST_RETREATS; retreat++) {
    share *= share_in_sight(probe, eye, from, vl_scale(way, share));
    vl_cast_hit hit;
    if (probe->thin == 0 || !overlaps(probe, vl_add_scaled(from, way, share), &hit)) {
      return share;
    }
    share *= share_among(probe, from, vl_scale(way, share), &(sieve){probe, hit.hit.body});
  }
  return 0;
}
