/* What all objects have: a life, a name, an owner, options and, for those in space, a pose. */
#ifndef VOLLEY_OBJECT_H
#define VOLLEY_OBJECT_H

#include "volley/world.h"

#define VL_MAX_OBJECTS 4000000
/* The longest chain of parents. */
#define VL_MAX_DEPTH 200
/* The largest definition struct, in bytes. */
#define VL_MAX_DEF_SIZE 1024

/* The first member of every type's definition. The world copies the texts and lists in a
 * definition, so the caller keeps its own. */
typedef struct vl_object_def {
  const char *name;
  vl_id owner; /* this object is destroyed with its owner */
  /* For objects in space: */
  vl_id parent;     /* likewise, and it moves with its parent */
  vl_vec3 position; /* metres, local to the parent */
  vl_quat rotation;
} vl_object_def;

/* An object in space, or else a fixed point. */
typedef struct vl_place {
  vl_id object;
  vl_vec3 point; /* in the world; for an object, where it was last seen */
} vl_place;

/* An object in space with no shape. Its definition is a vl_object_def. */
extern const vl_type vl_node_type;

/* Room for any type's definition, or for any one option. */
typedef union vl_any_def {
  vl_object_def object;
  char bytes[VL_MAX_DEF_SIZE];
} vl_any_def;

/* Fills a definition of the type's `def_size` with its defaults. */
void vl_default_def(const vl_type *type, void *def);
/* Registers the type if need be. The zero id if an option is out of range or memory ran out. */
vl_id vl_create(vl_world *world, const vl_type *type, const void *def);
/* Destroys its children and what it owns too. A dead object is ignored. */
void vl_destroy(vl_world *world, vl_id id);
bool vl_alive(const vl_world *world, vl_id id);
/* NULL for a dead object. */
const vl_type *vl_type_of(const vl_world *world, vl_id id);
/* The oldest live object with this name, or the zero id. */
vl_id vl_find(const vl_world *world, const char *name);

/* The object's present options, valid while it lives. NULL if it is dead, or if `type` is not NULL
 * and it is of another type. */
const void *vl_def_of(const vl_world *world, vl_id id, const vl_type *type);
/* Replaces all its options, or one. On failure the object is as it was. */
bool vl_set_def(vl_world *world, vl_id id, const void *def);
bool vl_set_field(vl_world *world, vl_id id, vl_field field, const void *value);

/* Moving an object is motion across this tick, which shots and the picture both see, unless the
 * object was made in this tick. These return false if it is dead or not in space, or the value is
 * out of range. Positions are local to the parent; `point` is in the world. */
bool vl_set_position(vl_world *world, vl_id id, vl_vec3 position);
bool vl_set_pose(vl_world *world, vl_id id, vl_pose local);
bool vl_set_world_position(vl_world *world, vl_id id, vl_vec3 point);
bool vl_look_at(vl_world *world, vl_id id, vl_vec3 point);
/* Gives its local pose at both ends of this tick, even if it is new. */
bool vl_set_motion(vl_world *world, vl_id id, vl_pose from, vl_pose to);
/* Puts it at `position` as if it had stood there all this tick. */
bool vl_teleport(vl_world *world, vl_id id, vl_vec3 position);

/* The pose in the world now. For an object that died in this tick, its last; otherwise, for a
 * stale id, the identity. */
vl_pose vl_world_pose(const vl_world *world, vl_id id);
/* The pose at a fraction, from 0 to 1, of the tick that is running or last ran. */
vl_pose vl_world_pose_at(const vl_world *world, vl_id id, double fraction);
/* The mean velocity in the world across that tick, in m/s. */
vl_vec3 vl_world_velocity(const vl_world *world, vl_id id);
/* Whether it or an ancestor was placed or teleported in that tick. */
bool vl_jumped(const vl_world *world, vl_id id);
/* Its topmost ancestor, or itself. */
vl_id vl_root_of(const vl_world *world, vl_id id);
/* Whether `id` is `ancestor` or descends from it. */
bool vl_is_under(const vl_world *world, vl_id id, vl_id ancestor);
/* Walks the children, oldest first; the zero id after the last. */
vl_id vl_first_child(const vl_world *world, vl_id id);
vl_id vl_next_sibling(const vl_world *world, vl_id id);

/* What is left of a destroyed object until the next tick begins. One that died after the systems
 * ran lingers through that tick too, for the events that were queued with it. */
typedef struct vl_remains {
  vl_id id;
  const vl_type *type;
  const char *name;
  vl_vec3 position; /* local */
  vl_pose world_pose;
  bool lingers;
} vl_remains;

/* NULL if the object lives, or its remains are gone. */
const vl_remains *vl_remains_of(const vl_world *world, vl_id id);
/* Walks them in order of death, from NULL to NULL. */
const vl_remains *vl_next_remains(const vl_world *world, const vl_remains *previous);

#endif
