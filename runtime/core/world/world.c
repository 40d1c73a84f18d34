#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "volley/hash.h"
#include "world/internal.h"

static const vl_option settings_options[] = {
    {"gravity", VL_VECTOR, offsetof(vl_settings, gravity), .initial.vector = {0, -9.81, 0},
     .unit = "m/s^2", .help = "The pull on shells that have no `gravity` of their own."},
    {"time_scale", VL_NUMBER, offsetof(vl_settings, time_scale), .initial.number = 1,
     .limits = &(const vl_limits){0, 1000},
     .help =
         "Scales `dt` from the next tick on. At 0 the game stands still, and `update` still runs."},
    {0},
};

const vl_option vl_settings_option = {"", VL_GROUP, .members = settings_options,
                                      .size = sizeof(vl_settings)};

vl_world_def vl_world_default_def(void) {
  return (vl_world_def){
      .allocator = vl_default_allocator(), .tick_rate = 60, .simd = vl_simd_widest()};
}

vl_world *vl_world_create(const vl_world_def *def) {
  bool has_allocator = def->allocator.allocate != NULL && def->allocator.release != NULL;
  if (!has_allocator || !(def->tick_rate >= 1 && def->tick_rate <= 10000) ||
      def->simd > vl_simd_widest()) {
    return NULL;
  }
  vl_world *world = def->allocator.allocate(def->allocator.user, sizeof *world);
  if (world == NULL) {
    return NULL;
  }
  memset(world, 0, sizeof *world);
  world->def = *def;
  vl_value_default(&vl_settings_option, &world->settings);
  vl_clock_plan_tick(world);
  return world;
}

void vl_world_destroy(vl_world *world) {
  if (world == NULL) {
    return;
  }
  for (uint32_t i = 0; i < world->slots.count; i++) {
    const vl_slot *slot = (const vl_slot *)world->slots.items + i;
    vl_destroy(world, (vl_id){i, slot->generation});
  }
  while (world->graves.first != NULL) {
    vl_graves_clear(world);
  }
  vl_registry_free(world);
  vl_names_free(world);
  vl_events_free(world);
  vl_assets_free(world);
  vl_array_free(world, &world->slots, sizeof(vl_slot));
  vl_free(world, world, sizeof *world);
}

const vl_world_def *vl_world_def_of(const vl_world *world) {
  return &world->def;
}
const vl_settings *vl_world_settings(const vl_world *world) {
  return &world->settings;
}

bool vl_world_configure(vl_world *world, const vl_settings *settings) {
  if (!vl_value_check(world, &vl_settings_option, settings)) {
    return false;
  }
  world->settings = *settings;
  if (!world->in_tick) {
    vl_clock_plan_tick(world);
  }
  return true;
}

const char *vl_error(const vl_world *world) {
  return world->error;
}

bool vl_fail(vl_world *world, const char *format, ...) {
  char message[sizeof world->error];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  memcpy(world->error, message, strlen(message) + 1);
  return false;
}

/* Types write some of their own options, so a change is found by looking. */
static uint64_t checksum_of(const char *def, size_t size) {
  uint64_t sum = 0;
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    /* The last word overlaps its neighbour if the size is odd. */
    memcpy(&word, def + (at + sizeof word <= size ? at : size - sizeof word), sizeof word);
    sum += vl_scramble(word + at * 0x9e3779b97f4a7c15U);
  }
  return sum | 1U;
}

/* A replay hashes the world in every tick, and most objects have not changed. */
static uint64_t options_hash_of(vl_object *object) {
  const vl_type *type = object->entry->type;
  uint64_t checksum = checksum_of(object->record, type->def_size);
  if (checksum != object->options_checksum) {
    vl_option whole = vl_type_option(type);
    object->options_checksum = checksum;
    object->options_hash = 0;
    vl_members_hash_changes(&whole, object->record, &object->entry->defaults,
                            &object->options_hash);
  }
  return object->options_hash;
}

static void hash_object(const vl_world *world, vl_object *object, uint64_t *hash) {
  const vl_type *type = object->entry->type;
  vl_hash_integer(hash, vl_id_bits(object->id) ^ object->entry->name_hash);
  vl_hash_integer(hash, object->random.key + object->random.drawn);
  vl_hash_integer(hash, options_hash_of(object));
  if (type->hash != NULL) {
    type->hash(world, object->record, hash);
  }
}

uint64_t vl_world_hash(const vl_world *world) {
  uint64_t hash = world->clock.tick;
  vl_hash_number(&hash, world->clock.time);
  vl_settings usual;
  vl_value_default(&vl_settings_option, &usual);
  vl_value_hash_changes(&vl_settings_option, &world->settings, &usual, &hash);
  vl_hash_bytes(&hash, &world->synthetic.down, sizeof world->synthetic.down);
  const vl_slot *slots = world->slots.items;
  for (uint32_t i = 0; i < world->slots.count; i++) {
    if (slots[i].object != NULL && slots[i].object->life != VL_DEAD) {
      hash_object(world, slots[i].object, &hash);
    }
  }
  const vl_system *const *systems = world->systems.items;
  for (uint32_t i = 0; i < world->systems.count; i++) {
    if (systems[i]->hash != NULL) {
      systems[i]->hash(world, ((void **)world->system_states.items)[i], &hash);
    }
  }
  return hash;
}
