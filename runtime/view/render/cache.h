/* Models and images on the graphics card, by fingerprint. What goes undrawn for long is dropped. */
#ifndef VOLLEY_VIEW_CACHE_H
#define VOLLEY_VIEW_CACHE_H

#include "render/meshes.h"

typedef struct vl_cached {
  uint64_t fingerprint;
  uint64_t last_frame;
  vl_mesh mesh;
  GLuint texture;
} vl_cached;

/* All zeros is empty. */
typedef struct vl_cache {
  vl_array entries; /* in order of fingerprint */
  uint64_t frame;
} vl_cache;

/* Each is valid until the cache's next call; NULL or 0 if memory ran out. */
const vl_mesh *vl_cache_mesh(vl_cache *cache, const vl_model *model);
GLuint vl_cache_texture(vl_cache *cache, const vl_image *image);

void vl_cache_end_frame(vl_cache *cache);
void vl_cache_free(vl_cache *cache);

#endif
