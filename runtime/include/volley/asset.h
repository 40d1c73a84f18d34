/* Models, images and sounds. The core does no I/O: whoever makes the world supplies a source of
 * files and a decoder for each kind, and the world keeps what they return. */
#ifndef VOLLEY_ASSET_H
#define VOLLEY_ASSET_H

#include "volley/option.h"

typedef enum vl_asset_kind {
  VL_ASSET_MODEL,
  VL_ASSET_IMAGE,
  VL_ASSET_SOUND,
  VL_ASSET_KINDS,
} vl_asset_kind;

/* Two-sided triangles, in metres. */
typedef struct vl_model {
  const vec3s *positions;
  const vec3s *normals;    /* one a vertex, or NULL for flat shading */
  const vl_color *colors;  /* one a vertex, or NULL for white */
  const uint32_t *indices; /* three a triangle, from 0 */
  uint32_t vertex_count;
  uint32_t triangle_count;
  uint64_t fingerprint; /* of the contents: the key for anything cached from them */
} vl_model;

typedef struct vl_image {
  const vl_color *pixels; /* in rows from the top */
  uint32_t width;
  uint32_t height;
  uint64_t fingerprint;
} vl_image;

typedef struct vl_sound_clip {
  const int16_t *samples; /* left and right in turn */
  uint32_t frame_count;
  uint32_t frames_per_second;
  uint64_t fingerprint;
} vl_sound_clip;

typedef struct vl_asset {
  vl_asset_kind kind;
  const char *path;
  /* One block from vl_allocate that holds the arrays below. The world frees it. */
  void *storage;
  size_t storage_size;
  vl_model model;
  vl_image image;
  vl_sound_clip sound;
} vl_asset;

typedef struct vl_file {
  const char *bytes; /* NULL on failure; otherwise followed by a zero byte */
  size_t size;
  const char *failure; /* such as "no such file" */
} vl_file;

typedef struct vl_file_source {
  /* `path` is relative to the game's folder. The bytes stay valid until the decoder returns. */
  vl_file (*read)(void *user, const char *path);
  void *user;
} vl_file_source;

/* Fills in `storage` and the member for its kind, from `asset->path`. On failure it keeps nothing
 * and calls vl_fail with the cause; the world puts the path in front. */
typedef bool (*vl_asset_decoder)(vl_world *world, vl_asset *asset, const vl_file_source *files);

/* Decodes a file the first time that it is asked for. The asset lasts as long as the world, but a
 * refresh replaces its contents. NULL, with the world's error set, on failure. */
const vl_asset *vl_asset_load(vl_world *world, vl_asset_kind kind, const char *path);

/* Marks the assets whose decoder asked for this file to be decoded again when next asked for.
 * Returns whether there were any. */
bool vl_assets_expire(vl_world *world, const char *file);

/* Asks again for the assets of every object, by configuring it anew. False if one fails. */
bool vl_assets_refresh(vl_world *world);

#endif
