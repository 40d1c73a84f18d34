#include "collision/trace.h"

#include <string.h>

#define MAX_WAITING 8

static bool lists_layer(vl_list layers, const char *layer) {
  for (uint32_t i = 0; i < layers.count; i++) {
    if (strcmp(((const char *const *)layers.items)[i], layer) == 0) {
      return true;
    }
  }
  return false;
}

static bool is_under(const vl_world *world, const vl_body *body, vl_id ancestor) {
  return vl_id_equal(body->id, ancestor) ||
         (vl_id_is_set(body->def->object.parent) && vl_is_under(world, body->id, ancestor));
}

bool vl_filter_passes(const vl_world *world, const vl_filter *filter, const vl_body *body) {
  if (filter == NULL) {
    return true;
  }
  for (uint32_t i = 0; i < filter->ignore.count; i++) {
    if (is_under(world, body, ((const vl_id *)filter->ignore.items)[i])) {
      return false;
    }
  }
  return (filter->layers.count == 0 || lists_layer(filter->layers, body->def->layer)) &&
         !lists_layer(filter->except, body->def->layer);
}

bool vl_path_meets(const vl_space *space, const vl_path *path, const vl_body *body) {
  return body->def->solid && (path->accepts == NULL || path->accepts(path->user, body)) &&
         (path->filter == NULL || vl_filter_passes(space->world, path->filter, body)) &&
         !(vl_id_is_set(path->rig) && is_under(space->world, body, path->rig));
}

/* A search in one body's own space. */
typedef struct search {
  const vl_body *body;
  vl_motion motion;
  double limit;
  vl_contact found;
  /* Triangles wait here for their slow test, which a face nearby often makes needless. */
  uint32_t waiting_parts[MAX_WAITING];
  double waiting_times[MAX_WAITING];
  int waiting_count;
} search;

static bool precedes(const vl_contact *a, const vl_contact *b) {
  if (b->body == NULL || a->touch.time != b->touch.time) {
    return a->touch.time <= b->touch.time;
  }
  if (a->touch.depth != b->touch.depth) {
    return a->touch.depth > b->touch.depth;
  }
  return a->body != b->body ? a->body->birth < b->body->birth : a->part < b->part;
}

static inline void offer_triangle(search *work, uint32_t part, const vl_touch *touch) {
  vl_contact contact = {work->body, part, *touch};
  if (work->found.body == NULL || precedes(&contact, &work->found)) {
    work->found = contact;
    work->limit = touch->time;
  }
}

static void settle_waiting(search *work) {
  for (int i = 0; i < work->waiting_count; i++) {
    if (work->waiting_times[i] > work->limit) {
      continue;
    }
    vl_vec3 corners[3];
    vl_mesh_corners(work->body->mesh, work->waiting_parts[i], work->body->scale, corners);
    vl_touch touch;
    if (vl_advance_to_edges(&work->motion, corners, work->waiting_times[i], work->limit, &touch)) {
      offer_triangle(work, work->waiting_parts[i], &touch);
    }
  }
  work->waiting_count = 0;
}

static void visit_triangle(void *user, uint32_t part) {
  search *work = user;
  vl_vec3 corners[3];
  vl_mesh_corners(work->body->mesh, part, work->body->scale, corners);
  vl_touch touch;
  vl_verdict verdict = vl_advance_to_face(&work->motion, corners, work->limit, &touch);
  if (verdict == VL_TOUCHES) {
    offer_triangle(work, part, &touch);
  } else if (verdict == VL_UNDECIDED) {
    work->waiting_parts[work->waiting_count] = part;
    work->waiting_times[work->waiting_count++] = touch.time;
    if (work->waiting_count == MAX_WAITING) {
      settle_waiting(work);
    }
  }
}

/* `work` holds an arc in the body's space. */
static inline void search_body(const vl_space *space, const vl_path *path, vl_quat rotation,
                               search *work) {
  const vl_body *body = work->body;
  vl_motion *motion = &work->motion;
  motion->rule = path->rule;
  motion->hair = vl_path_hair(path, body);
  motion->probe = path->probe;
  motion->probe.radius = vl_max(path->probe.radius, motion->hair);
  if (path->probe.core != NULL) {
    motion->probe.rotation = vl_quat_mul(vl_quat_inverse(rotation), path->probe.rotation);
  }
  work->found.body = NULL;
  if (body->mesh == NULL) {
    bool touches = vl_advance(motion, &body->convex, work->limit, &work->found.touch);
    work->found.body = touches ? body : NULL;
    work->found.part = 0;
    return;
  }
  vl_vec3 extent = vl_add(vl_probe_extent(&motion->probe), vl_all(motion->hair));
  vl_walk walk = {
      {vl_mul(motion->arc.position, body->shrink), vl_mul(motion->arc.velocity, body->shrink),
       vl_mul(motion->arc.acceleration, body->shrink), motion->arc.drag},
      motion->duration,
      vl_abs(vl_mul(extent, body->shrink)),
      &work->limit,
      visit_triangle,
      work,
  };
  work->waiting_count = 0;
  vl_tree_walk(&body->mesh->tree, space->simd, &walk);
  settle_waiting(work);
}

static inline void keep_if_first(const search *work, vl_pose pose, vl_contact *best) {
  if (precedes(&work->found, best)) {
    vl_touch touch = work->found.touch;
    if (work->body->is_rotated || work->body->turn_steps > 0) {
      touch.position = vl_rotate(pose.rotation, touch.position);
      touch.normal = vl_rotate(pose.rotation, touch.normal);
    }
    touch.position = vl_add(touch.position, pose.position);
    *best = (vl_contact){work->body, work->found.part, touch};
  }
}

/* Seen from a body that goes straight without turning, an arc is still an arc. */
static inline void trace_straight_body(const vl_space *space, const vl_path *path, search *work,
                                       vl_contact *best) {
  const vl_body *body = work->body;
  vl_pose pose = body->pose;
  vl_vec3 velocity = vl_all(0);
  if (body->is_moving) {
    pose.position = vl_add_scaled(pose.position, body->shift, -path->start_rewind);
    double rate = path->duration > 0 ? (path->start_rewind - path->end_rewind) / path->duration : 0;
    velocity = vl_scale(body->shift, rate);
  }
  vl_arc arc = {vl_sub(path->arc.position, pose.position), vl_sub(path->arc.velocity, velocity),
                path->arc.acceleration, path->arc.drag};
  if (body->is_rotated) {
    vl_quat back = vl_quat_inverse(pose.rotation);
    arc = (vl_arc){vl_rotate(back, arc.position), vl_rotate(back, arc.velocity),
                   vl_rotate(back, arc.acceleration), arc.drag};
  }
  work->motion.arc = arc;
  work->motion.duration = path->duration;
  work->limit = best->touch.time;
  search_body(space, path, pose.rotation, work);
  if (work->found.body != NULL) {
    pose.position = vl_add_scaled(pose.position, velocity, work->found.touch.time);
    keep_if_first(work, pose, best);
  }
}

static vl_pose pose_on_path(const vl_space *space, const vl_path *path, const vl_body *body,
                            double time) {
  double share = path->duration > 0 ? time / path->duration : 0;
  return vl_body_pose_at(space, body, 1 - vl_lerp(path->start_rewind, path->end_rewind, share));
}

/* Seen from a body that turns, the path is a chain of parabolas, each through three true points. */
static void trace_turning_body(const vl_space *space, const vl_path *path, search *work,
                               vl_contact *best) {
  const vl_body *body = work->body;
  int steps = (int)vl_max(1, ceil(body->turn_steps * fabs(path->start_rewind - path->end_rewind)));
  double length = path->duration / steps;
  double rate = length > 0 ? 1 / length : 0;
  for (int step = 0; step < steps && step * length <= best->touch.time; step++) {
    vl_vec3 points[3];
    vl_pose pose = body->pose;
    for (int i = 0; i < 3; i++) {
      double time = (step + 0.5 * i) * length;
      pose = pose_on_path(space, path, body, time);
      points[i] = vl_pose_unapply(pose, vl_arc_after(&path->arc, time).position);
    }
    vl_vec3 bend = vl_sub(vl_sub(points[2], points[1]), vl_sub(points[1], points[0]));
    vl_vec3 slope = vl_add_scaled(vl_sub(points[2], points[0]), bend, -2);
    work->motion.arc = (vl_arc){points[0], vl_scale(slope, rate), vl_scale(bend, 4 * rate * rate)};
    work->motion.duration = length;
    work->limit = length;
    search_body(space, path, pose.rotation, work);
    if (work->found.body != NULL) {
      work->found.touch.time = vl_min(step * length + work->found.touch.time, path->duration);
      keep_if_first(work, pose_on_path(space, path, body, work->found.touch.time), best);
      return;
    }
  }
}

void vl_trace_body(const vl_space *space, const vl_path *path, const vl_body *body,
                   vl_contact *best) {
  search work;
  work.body = body;
  work.found.touch = (vl_touch){0};
  if (body->turn_steps > 0 && (path->start_rewind > 0 || path->end_rewind > 0)) {
    trace_turning_body(space, path, &work, best);
  } else {
    trace_straight_body(space, path, &work, best);
  }
}

typedef struct tracer {
  const vl_space *space;
  const vl_path *path;
  vl_contact *best;
} tracer;

static void visit_body(void *user, uint32_t index) {
  const tracer *work = user;
  const vl_body *body = vl_body_at(work->space, index);
  if (vl_path_meets(work->space, work->path, body)) {
    vl_trace_body(work->space, work->path, body, work->best);
  }
}

vl_contact vl_trace(vl_space *space, const vl_path *path) {
  vl_contact best = vl_no_contact(path);
  if (space != NULL) {
    vl_space_update(space);
    tracer work = {space, path, &best};
    vl_vec3 extent = vl_add(vl_probe_extent(&path->probe), vl_all(VL_TOUCH));
    vl_walk walk = {path->arc, path->duration, extent, &best.touch.time, visit_body, &work};
    vl_space_walk(space, &walk);
  }
  return best;
}
