#include "identity.h"

#include "volley/hash.h"

static uint64_t hash_of_name(const void *record) {
  uint64_t hash = 0;
  vl_hash_text(&hash, ((const vl_object_def *)record)->name);
  return hash;
}

vl_identity vl_identity_of(const vl_world *world, vl_id object) {
  const void *own = vl_record_of(world, object, NULL);
  if (own == NULL) {
    return (vl_identity){0};
  }
  vl_identity identity = {vl_type_of(world, object), hash_of_name(own)};
  for (const void *record = vl_first_record(world, identity.type); record != own;
       record = vl_next_record(record)) {
    identity.rank += hash_of_name(record) == identity.name;
  }
  return identity;
}

vl_id vl_identity_find(const vl_world *world, vl_identity identity) {
  uint32_t rank = 0;
  for (const void *record = vl_first_record(world, identity.type); record != NULL;
       record = vl_next_record(record)) {
    if (hash_of_name(record) == identity.name && rank++ == identity.rank) {
      return vl_id_of(record);
    }
  }
  return vl_no_id();
}

void vl_identity_follow(const vl_world *world, bool is_new_game, vl_identity *identity,
                        vl_id *object) {
  if (identity->type == NULL) {
    return;
  }
  if (!is_new_game) {
    bool is_there = vl_type_of(world, *object) == identity->type;
    *identity = is_there ? vl_identity_of(world, *object) : *identity;
    return;
  }
  vl_id found = vl_identity_find(world, *identity);
  *object = vl_id_is_set(found) ? found : *object;
}
