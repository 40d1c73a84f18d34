/* Images and sounds, from their files. */
#include <SDL_image.h>
#include <limits.h>

#include "speaker.h"
#include "view.h"
#include "volley/hash.h"

enum {
  LONGEST_SIDE = 8192
};

static SDL_RWops *open_file(vl_world *world, const vl_asset *asset, const vl_file_source *files) {
  vl_file file = files->read(files->user, asset->path);
  if (file.bytes == NULL) {
    vl_fail(world, "%s", file.failure);
    return NULL;
  }
  if (file.size == 0 || file.size > INT_MAX) {
    vl_fail(world, "the file is %s", file.size == 0 ? "empty" : "too large");
    return NULL;
  }
  return SDL_RWFromConstMem(file.bytes, (int)file.size);
}

static bool keep(vl_world *world, vl_asset *asset, const void *bytes, size_t size,
                 uint64_t *fingerprint) {
  asset->storage_size = size;
  asset->storage = vl_allocate(world, size);
  if (asset->storage == NULL) {
    return false;
  }
  memcpy(asset->storage, bytes, size);
  vl_hash_bytes(fingerprint, bytes, size);
  return true;
}

static bool keep_pixels(vl_world *world, vl_asset *asset, SDL_Surface *decoded) {
  if (decoded->w > LONGEST_SIDE || decoded->h > LONGEST_SIDE) {
    return vl_fail(world, "it is %d x %d pixels, and no side may be longer than %d", decoded->w,
                   decoded->h, LONGEST_SIDE);
  }
  SDL_Surface *rgba = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
  if (rgba == NULL) {
    return vl_fail(world, "%s", SDL_GetError());
  }
  uint64_t fingerprint = (uint64_t)rgba->w;
  bool kept = keep(world, asset, rgba->pixels, sizeof(vl_color) * rgba->w * rgba->h, &fingerprint);
  asset->image = (vl_image){asset->storage, rgba->w, rgba->h, fingerprint};
  SDL_FreeSurface(rgba);
  return kept;
}

bool vl_decode_image(vl_world *world, vl_asset *asset, const vl_file_source *files) {
  SDL_RWops *file = open_file(world, asset, files);
  if (file == NULL) {
    return false;
  }
  SDL_Surface *decoded = IMG_Load_RW(file, 1);
  if (decoded == NULL) {
    return vl_fail(world, "it cannot be read as a PNG or JPEG image (%s)", SDL_GetError());
  }
  bool kept = keep_pixels(world, asset, decoded);
  SDL_FreeSurface(decoded);
  return kept;
}

static bool keep_samples(vl_world *world, vl_asset *asset, SDL_RWops *file) {
  Mix_Chunk *decoded = Mix_LoadWAV_RW(file, 0);
  if (decoded == NULL) {
    return vl_fail(world, "it cannot be read as a WAV or Ogg sound (%s)", SDL_GetError());
  }
  uint64_t fingerprint = 0;
  bool kept = decoded->alen > 0 ? keep(world, asset, decoded->abuf, decoded->alen, &fingerprint)
                                : vl_fail(world, "it holds no sound");
  asset->sound = (vl_sound_clip){asset->storage, decoded->alen / VL_BYTES_A_FRAME,
                                 VL_FRAMES_A_SECOND, fingerprint};
  Mix_FreeChunk(decoded);
  return kept;
}

bool vl_decode_sound(vl_world *world, vl_asset *asset, const vl_file_source *files) {
  SDL_RWops *file = open_file(world, asset, files);
  if (file == NULL) {
    return false;
  }
  bool kept =
      vl_mixer_ready() ? keep_samples(world, asset, file) : vl_fail(world, "%s", SDL_GetError());
  SDL_RWclose(file);
  return kept;
}
