/* Finding an object again in another game, as after a restart or a re-simulation, when its id may
 * differ. */
#ifndef VOLLEY_HOST_IDENTITY_H
#define VOLLEY_HOST_IDENTITY_H

#include "volley/type.h"

typedef struct vl_identity {
  const vl_type *type; /* NULL if it stands for no object */
  uint64_t name;       /* a hash */
  uint32_t rank;       /* how many older live objects have that type and name */
} vl_identity;

vl_identity vl_identity_of(const vl_world *world, vl_id object);

/* The zero id if the world has no such object. */
vl_id vl_identity_find(const vl_world *world, vl_identity identity);

/* Brings the one of the two that may be stale up to date with the other: in a new game the id, and
 * otherwise the identity. Both stay as they are if the object is not there. */
void vl_identity_follow(const vl_world *world, bool is_new_game, vl_identity *identity,
                        vl_id *object);

#endif
