/* Scripts aim before the systems run, and often before they have moved the target themselves. */
#include "cannon/internal.h"
#include "world/internal.h"

/* The pose that it had a tick ago, if each link of its chain keeps up its latest motion. */
static vl_pose pose_before(const vl_world *world, const vl_object *object, uint64_t since) {
  const vl_object_def *def = vl_object_def_of(object);
  bool has_moved = object->moved_tick >= since && object->moved_tick > 0;
  vl_pose local = has_moved ? object->pose_before : (vl_pose){def->position, def->rotation};
  const vl_object *parent = object->parent;
  if (parent == NULL) {
    return local;
  }
  vl_pose mount = pose_before(world, parent, since);
  if (parent->entry->type->mount != NULL) {
    mount = parent->entry->type->mount(world, parent->record, mount, 0);
  }
  return vl_pose_mul(mount, local);
}

vl_vec3 vl_recent_velocity(const vl_world *world, vl_id id) {
  const vl_shot *shot = vl_def_of(world, id, &vl_shot_type);
  const vl_object *object = vl_live_object(world, id);
  const vl_clock *clock = vl_world_clock(world);
  if (shot != NULL || object == NULL || clock->dt == 0) {
    return shot != NULL ? shot->velocity : vl_all(0);
  }
  /* An object notes the number of the tick that moved it, plus one. */
  uint64_t since = clock->tick + (vl_simulated_time(world) >= clock->end);
  vl_vec3 before = pose_before(world, object, since).position;
  return vl_scale(vl_sub(vl_world_pose(world, id).position, before), 1 / clock->dt);
}
