/* Parents and owners. */
#include "world/internal.h"

static int height_below(const vl_object *object) {
  int height = 0;
  for (const vl_object *child = object->children.first; child != NULL;
       child = child->links[VL_CHAIN_SIBLINGS].next) {
    int through_child = 1 + height_below(child);
    height = through_child > height ? through_child : height;
  }
  return height;
}

bool vl_family_check(vl_world *world, const vl_object *object, const vl_object_def *def) {
  if (vl_id_is_set(def->owner) && !vl_alive(world, def->owner)) {
    return vl_fail(world, "owner must be a live object");
  }
  const vl_object *parent = vl_live_object(world, def->parent);
  if (parent == NULL || (object != NULL && parent == object->parent)) {
    return true;
  }
  int depth = object != NULL ? height_below(object) : 0;
  for (; parent != NULL; parent = parent->parent, depth++) {
    if (parent == object) {
      return vl_fail(world, "parent must not be the object itself or one of its descendants");
    }
  }
  return depth <= VL_MAX_DEPTH ||
         vl_fail(world, "parent makes a chain of more than %d parents", VL_MAX_DEPTH);
}

static void leave_parent(vl_object *object) {
  if (object->parent != NULL) {
    vl_chain_remove(&object->parent->children, VL_CHAIN_SIBLINGS, object);
  }
  object->parent = NULL;
}

static void leave_owner(vl_object *object) {
  if (object->owner != NULL) {
    vl_chain_remove(&object->owner->owned, VL_CHAIN_OWNED, object);
  }
  object->owner = NULL;
}

void vl_family_join(vl_world *world, vl_object *object) {
  const vl_object_def *def = vl_object_def_of(object);
  vl_object *parent = object->entry->type->in_space ? vl_live_object(world, def->parent) : NULL;
  vl_object *owner = vl_live_object(world, def->owner);
  if (parent != object->parent) {
    leave_parent(object);
    object->parent = parent;
    if (parent != NULL) {
      vl_chain_append(&parent->children, VL_CHAIN_SIBLINGS, object);
    }
  }
  if (owner != object->owner) {
    leave_owner(object);
    object->owner = owner;
    if (owner != NULL) {
      vl_chain_append(&owner->owned, VL_CHAIN_OWNED, object);
    }
  }
}

void vl_family_leave(vl_object *object) {
  leave_parent(object);
  leave_owner(object);
}

static vl_id id_or_none(const vl_object *object) {
  return object != NULL ? object->id : vl_no_id();
}

vl_id vl_root_of(const vl_world *world, vl_id id) {
  const vl_object *object = vl_live_object(world, id);
  while (object != NULL && object->parent != NULL) {
    object = object->parent;
  }
  return id_or_none(object);
}

bool vl_is_under(const vl_world *world, vl_id id, vl_id ancestor) {
  const vl_object *object = vl_live_object(world, id);
  while (object != NULL && !vl_id_equal(object->id, ancestor)) {
    object = object->parent;
  }
  return object != NULL;
}

vl_id vl_first_child(const vl_world *world, vl_id id) {
  const vl_object *object = vl_live_object(world, id);
  return id_or_none(object != NULL ? object->children.first : NULL);
}

vl_id vl_next_sibling(const vl_world *world, vl_id id) {
  const vl_object *object = vl_live_object(world, id);
  bool has_siblings = object != NULL && object->parent != NULL;
  return id_or_none(has_siblings ? object->links[VL_CHAIN_SIBLINGS].next : NULL);
}
