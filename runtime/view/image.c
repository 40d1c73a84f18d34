#include <SDL_image.h>
#include <limits.h>

#include "view.h"
#include "volley/hash.h"

enum {
  LONGEST_SIDE = 8192
};

static bool keep_pixels(vl_world *world, vl_asset *asset, SDL_Surface *decoded) {
  if (decoded->w > LONGEST_SIDE || decoded->h > LONGEST_SIDE) {
    return vl_fail(world, "it is %d x %d pixels, and no side may be longer than %d", decoded->w,
                   decoded->h, LONGEST_SIDE);
  }
  SDL_Surface *converted = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
  if (converted == NULL) {
    return vl_fail(world, "%s", SDL_GetError());
  }
  asset->storage_size = (size_t)converted->w * converted->h * sizeof(vl_color);
  asset->storage = vl_allocate(world, asset->storage_size);
  if (asset->storage != NULL) {
    memcpy(asset->storage, converted->pixels, asset->storage_size);
    asset->image = (vl_image){asset->storage, converted->w, converted->h, converted->w};
    vl_hash_bytes(&asset->image.fingerprint, asset->storage, asset->storage_size);
  }
  SDL_FreeSurface(converted);
  return asset->storage != NULL;
}

bool vl_decode_image(vl_world *world, vl_asset *asset, const vl_file_source *files) {
  vl_file file = files->read(files->user, asset->path);
  if (file.bytes == NULL) {
    return vl_fail(world, "%s", file.failure);
  }
  if (file.size == 0 || file.size > INT_MAX) {
    return vl_fail(world, "the file is %s", file.size == 0 ? "empty" : "too large");
  }
  SDL_Surface *decoded = IMG_Load_RW(SDL_RWFromConstMem(file.bytes, (int)file.size), 1);
  if (decoded == NULL) {
    return vl_fail(world, "it cannot be read as a PNG or JPEG image (%s)", SDL_GetError());
  }
  bool kept = keep_pixels(world, asset, decoded);
  SDL_FreeSurface(decoded);
  return kept;
}
