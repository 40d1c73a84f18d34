/* The scene's sprites, from back to front. Neighbours that share an image are one draw call. */
#ifndef VOLLEY_VIEW_SPRITES_H
#define VOLLEY_VIEW_SPRITES_H

#include "render/cache.h"

typedef struct vl_sprites {
  vl_batch batch;
  vl_array layers;
  vl_array sorted;
} vl_sprites;

/* False on failure, and SDL_GetError says why. Free it either way. */
bool vl_sprites_open(vl_sprites *sprites);
void vl_sprites_free(vl_sprites *sprites);
void vl_sprites_draw(vl_sprites *sprites, const vl_scene *scene, vl_cache *cache);

#endif
