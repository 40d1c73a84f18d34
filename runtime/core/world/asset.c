#include <string.h>

#include "world/internal.h"

typedef struct entry {
  vl_asset asset;
  vl_world *world;
  vl_array files; /* of char *: every file that its decoder asked for, found or not */
  bool is_current;
} entry;

static entry *entry_at(const vl_world *world, uint32_t index) {
  return ((entry **)world->assets.items)[index];
}

static bool uses_file(const entry *cached, const char *file) {
  for (uint32_t i = 0; i < cached->files.count; i++) {
    if (strcmp(((char **)cached->files.items)[i], file) == 0) {
      return true;
    }
  }
  return false;
}

static vl_file read_and_note(void *user, const char *path) {
  entry *cached = user;
  vl_world *world = cached->world;
  if (!uses_file(cached, path)) {
    bool has_room =
        vl_array_reserve(world, &cached->files, cached->files.count + 1, sizeof(char *));
    char *copy = has_room ? vl_copy_text(world, path) : NULL;
    if (copy == NULL) {
      return (vl_file){.failure = "not enough memory"};
    }
    ((char **)cached->files.items)[cached->files.count++] = copy;
  }
  return world->def.files.read(world->def.files.user, path);
}

static entry *find_or_add(vl_world *world, vl_asset_kind kind, const char *path) {
  for (uint32_t i = 0; i < world->assets.count; i++) {
    entry *cached = entry_at(world, i);
    if (cached->asset.kind == kind && strcmp(cached->asset.path, path) == 0) {
      return cached;
    }
  }
  bool has_room = vl_array_reserve(world, &world->assets, world->assets.count + 1, sizeof(void *));
  char *copy = has_room ? vl_copy_text(world, path) : NULL;
  entry *added = copy != NULL ? vl_allocate(world, sizeof *added) : NULL;
  if (added == NULL) {
    vl_free_text(world, copy);
    return NULL;
  }
  *added = (entry){.asset = {.kind = kind, .path = copy}, .world = world};
  ((entry **)world->assets.items)[world->assets.count++] = added;
  return added;
}

const vl_asset *vl_asset_load(vl_world *world, vl_asset_kind kind, const char *path) {
  vl_asset_decoder decode = world->def.decoders[kind];
  if (decode == NULL || world->def.files.read == NULL) {
    vl_fail(world, "%s: this program cannot load such files", path);
    return NULL;
  }
  entry *cached = find_or_add(world, kind, path);
  if (cached == NULL) {
    return NULL;
  }
  if (!cached->is_current) {
    vl_asset fresh = {.kind = kind, .path = cached->asset.path};
    if (!decode(world, &fresh, &(vl_file_source){read_and_note, cached})) {
      vl_fail(world, "%s: %s", path, vl_error(world));
      return NULL;
    }
    vl_free(world, cached->asset.storage, cached->asset.storage_size);
    cached->asset = fresh;
    cached->is_current = true;
  }
  return &cached->asset;
}

bool vl_assets_expire(vl_world *world, const char *file) {
  bool any = false;
  for (uint32_t i = 0; i < world->assets.count; i++) {
    if (uses_file(entry_at(world, i), file)) {
      entry_at(world, i)->is_current = false;
      any = true;
    }
  }
  return any;
}

bool vl_assets_refresh(vl_world *world) {
  for (uint32_t i = 0; i < world->types.count; i++) {
    const vl_type *type = ((const vl_type **)world->types.items)[i];
    void *record = type->configure != NULL ? vl_first_record(world, type) : NULL;
    for (; record != NULL; record = vl_next_record(record)) {
      if (!type->configure(world, record, NULL)) {
        return false;
      }
    }
  }
  return true;
}

void vl_assets_free(vl_world *world) {
  for (uint32_t i = 0; i < world->assets.count; i++) {
    entry *cached = entry_at(world, i);
    for (uint32_t file = 0; file < cached->files.count; file++) {
      vl_free_text(world, ((char **)cached->files.items)[file]);
    }
    vl_array_free(world, &cached->files, sizeof(char *));
    vl_free(world, cached->asset.storage, cached->asset.storage_size);
    vl_free_text(world, cached->asset.path);
    vl_free(world, cached, sizeof *cached);
  }
  vl_array_free(world, &world->assets, sizeof(void *));
}
