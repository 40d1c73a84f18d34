#include <string.h>

#include "volley/hash.h"
#include "world/internal.h"

vl_list vl_registered_types(const vl_world *world) {
  return (vl_list){world->types.items, world->types.count};
}
vl_list vl_registered_systems(const vl_world *world) {
  return (vl_list){world->systems.items, world->systems.count};
}

/* The item of `values` that stands where `key` does in `keys`; both hold pointers. */
static void *look_up(const vl_array *keys, const vl_array *values, const void *key) {
  const void *const *items = keys->items;
  for (uint32_t i = 0; i < keys->count; i++) {
    if (items[i] == key) {
      return ((void **)values->items)[i];
    }
  }
  return NULL;
}

static bool reserve_pair(vl_world *world, vl_array *keys, vl_array *values) {
  return vl_array_reserve(world, keys, keys->count + 1, sizeof(void *)) &&
         vl_array_reserve(world, values, values->count + 1, sizeof(void *));
}

static void insert_pointer(vl_array *array, uint32_t at, const void *pointer) {
  const void **items = array->items;
  memmove(&items[at + 1], &items[at], (array->count - at) * sizeof(void *));
  items[at] = pointer;
  array->count++;
}

vl_type_entry *vl_type_entry_of(const vl_world *world, const vl_type *type) {
  return look_up(&world->types, &world->type_entries, type);
}

void *vl_system_state(const vl_world *world, const vl_system *system) {
  return look_up(&world->systems, &world->system_states, system);
}

bool vl_register_system(vl_world *world, const vl_system *system) {
  if (vl_system_state(world, system) != NULL) {
    return true;
  }
  const vl_system *const *systems = world->systems.items;
  uint32_t at = 0;
  for (uint32_t i = 0; i < world->systems.count; i++) {
    int order = strcmp(systems[i]->name, system->name);
    if (order == 0) {
      return vl_fail(world, "there is already a system named '%s'", system->name);
    }
    at += systems[i]->phase < system->phase || (systems[i]->phase == system->phase && order < 0);
  }
  if (!reserve_pair(world, &world->systems, &world->system_states)) {
    return false;
  }
  void *state = vl_allocate_zeroed(world, system->state_size);
  if (state == NULL) {
    return false;
  }
  insert_pointer(&world->systems, at, system);
  insert_pointer(&world->system_states, at, state);
  return true;
}

static bool check_type(vl_world *world, const vl_type *type) {
  if (type->def_size < sizeof(vl_object_def) || type->def_size > VL_MAX_DEF_SIZE ||
      type->record_size < type->def_size) {
    return vl_fail(world, "type '%s' has a definition or record of the wrong size", type->name);
  }
  const vl_type *const *types = world->types.items;
  for (uint32_t i = 0; i < world->types.count; i++) {
    if (strcmp(types[i]->name, type->name) == 0) {
      return vl_fail(world, "there is already a type named '%s'", type->name);
    }
  }
  return true;
}

bool vl_register_type(vl_world *world, const vl_type *type) {
  if (vl_type_entry_of(world, type) != NULL) {
    return true;
  }
  if (!check_type(world, type) || !reserve_pair(world, &world->types, &world->type_entries)) {
    return false;
  }
  if (type->system != NULL && !vl_register_system(world, type->system)) {
    return false;
  }
  vl_type_entry *entry = vl_allocate_zeroed(world, sizeof *entry);
  if (entry == NULL) {
    return false;
  }
  entry->type = type;
  vl_hash_text(&entry->name_hash, type->name);
  vl_default_def(type, &entry->defaults);
  insert_pointer(&world->types, world->types.count, type);
  insert_pointer(&world->type_entries, world->type_entries.count, entry);
  return true;
}

const void *vl_defaults_of(const vl_world *world, const vl_type *type) {
  const vl_type_entry *entry = vl_type_entry_of(world, type);
  return entry != NULL ? &entry->defaults : NULL;
}

vl_option vl_type_option(const vl_type *type) {
  return (vl_option){"", VL_GROUP, .members = type->options, .size = type->def_size};
}

void vl_default_def(const vl_type *type, void *def) {
  vl_option whole = vl_type_option(type);
  vl_value_default(&whole, def);
  ((vl_object_def *)def)->rotation = vl_quat_identity();
}

void vl_registry_free(vl_world *world) {
  const vl_system *const *systems = world->systems.items;
  void **states = world->system_states.items;
  for (uint32_t i = 0; i < world->systems.count; i++) {
    if (systems[i]->release != NULL) {
      systems[i]->release(world, states[i]);
    }
  }
  for (uint32_t i = 0; i < world->systems.count; i++) {
    vl_free(world, states[i], systems[i]->state_size);
  }
  for (uint32_t i = 0; i < world->types.count; i++) {
    vl_free(world, ((void **)world->type_entries.items)[i], sizeof(vl_type_entry));
  }
  vl_array_free(world, &world->types, sizeof(void *));
  vl_array_free(world, &world->type_entries, sizeof(void *));
  vl_array_free(world, &world->systems, sizeof(void *));
  vl_array_free(world, &world->system_states, sizeof(void *));
}
