/* Collide and slide. */
#include "collision/trace.h"
#include "volley/reflection.h"

#define MAX_PUSHES 12

typedef struct mover {
  vl_space *space;
  vl_path path;
  vl_move_result *result;
} mover;

static void note_hit(mover *work, const vl_contact *contact) {
  const vl_body *body = contact->body;
  vl_move_result *result = work->result;
  for (uint32_t i = 0; i < result->hit_count; i++) {
    if (vl_id_equal(result->hits[i].body, body->id) &&
        vl_dot(result->hits[i].normal, contact->touch.normal) > 1 - 1e-9) {
      return;
    }
  }
  if (result->hit_count == VL_MAX_MOVE_HITS) {
    return;
  }
  vl_quat back = vl_quat_inverse(body->pose.rotation);
  vl_probe probe = work->path.probe;
  probe.rotation = vl_quat_mul(back, probe.rotation);
  vl_convex shape = vl_body_part(body, contact->part);
  vl_vec3 centre = vl_pose_unapply(body->pose, contact->touch.position);
  vl_vec3 witness =
      vl_probe_witness(&probe, centre, &shape, vl_rotate(back, contact->touch.normal));
  vl_hit hit = vl_contact_hit(contact, probe.radius);
  hit.point = vl_add(hit.point, vl_sub(vl_pose_apply(body->pose, witness), hit.position));
  hit.position = vl_add_scaled(hit.position, hit.normal, contact->touch.depth);
  result->hits[result->hit_count++] = hit;
}

/* Each push runs along the surface that the one before it left, so a wedge needs only two. */
static void push_clear(mover *work) {
  vl_vec3 *position = &work->path.arc.position;
  vl_vec3 last = vl_all(0);
  work->path.rule = VL_OVERLAP_HITS;
  for (int i = 0; i < MAX_PUSHES; i++) {
    vl_contact contact = vl_trace(work->space, &work->path);
    if (contact.body == NULL) {
      return;
    }
    note_hit(work, &contact);
    vl_vec3 normal = contact.touch.normal;
    vl_vec3 way = vl_dot(normal, last) < 0 ? vl_slide(normal, last) : normal;
    double gain = vl_dot(way, normal);
    if (gain < 0.01) {
      return;
    }
    *position = vl_add_scaled(*position, way, contact.touch.depth / gain);
    last = normal;
  }
}

static void slide(mover *work, vl_vec3 displacement) {
  vl_vec3 normals[VL_MAX_MOVE_HITS];
  vl_arc *arc = &work->path.arc;
  int count = 0;
  work->path.rule = VL_OVERLAP_HITS_IF_DEEPENED;
  work->path.duration = 1;
  arc->velocity = displacement;
  for (int i = 0; i < VL_MAX_MOVE_HITS && vl_largest(arc->velocity) > 1e-12; i++) {
    vl_contact contact = vl_trace(work->space, &work->path);
    double share = contact.touch.time;
    arc->position = vl_add_scaled(arc->position, arc->velocity, share);
    if (contact.body == NULL) {
      return;
    }
    note_hit(work, &contact);
    /* Of the surfaces that it had met, it has got clear of all but those it ran along. */
    int kept = 0;
    for (int j = 0; j < count; j++) {
      if (share * vl_dot(arc->velocity, normals[j]) < VL_TOUCH) {
        normals[kept++] = normals[j];
      }
    }
    normals[kept] = contact.touch.normal;
    count = kept + 1;
    displacement = vl_scale(displacement, 1 - share);
    arc->velocity = vl_slide_among(displacement, normals, count);
  }
}

bool vl_body_move(vl_world *world, vl_id id, vl_vec3 displacement, const vl_filter *filter,
                  vl_move_result *result) {
  vl_space *space = vl_space_of(world);
  const vl_body *body = vl_body_of(space, id);
  if (body == NULL || body->convex.kind != VL_CONVEX_ROUND) {
    return vl_fail(world, "only a live sphere or capsule can move and slide");
  }
  if (!(vl_is_finite(displacement) && vl_largest(displacement) <= VL_LARGEST)) {
    return vl_fail(world, "the displacement must be finite, and at most %g m", VL_LARGEST);
  }
  vl_pose pose = vl_world_pose(world, id);
  vl_convex core;
  vl_path path = {.arc.position = pose.position,
                  .probe = vl_probe_of(&body->convex, pose.rotation, &core),
                  .filter = filter,
                  .rig = id};
  mover work = {space, path, result};
  result->hit_count = 0;
  push_clear(&work);
  slide(&work, displacement);
  return vl_same(work.path.arc.position, pose.position) ||
         vl_set_world_position(world, id, work.path.arc.position);
}
