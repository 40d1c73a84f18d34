/* The tweak panel, with no window of its own: it reads input records and draws flat marks. It knows
 * objects through their option tables alone, so it serves any type. */
#ifndef VOLLEY_HOST_TWEAKER_H
#define VOLLEY_HOST_TWEAKER_H

#include "game.h"
#include "tweaker/changes.h"
#include "volley/scene.h"

typedef struct vl_tweaker vl_tweaker;

/* What the panel works on in one frame. It keeps none of it. */
typedef struct vl_tweaker_host {
  vl_game *game;
  const char *folder; /* the game's: empty, or ending with a slash */
  uint64_t edition;   /* differs once this game has reloaded */
  vl_tweak_sink sink;
  /* Puts Lua on the clipboard; `user` is the sink's. */
  void (*copy)(void *user, const char *text);
} vl_tweaker_host;

/* Hidden until F1 is pressed. NULL if memory ran out. */
vl_tweaker *vl_tweaker_create(void);
void vl_tweaker_destroy(vl_tweaker *tweaker);
bool vl_tweaker_is_shown(const vl_tweaker *tweaker);

/* Once a frame, between two ticks. It clears from `passed`, which starts as a copy of `real`, what
 * the game must not see. It changes the game only through the sink. */
void vl_tweaker_update(vl_tweaker *tweaker, const vl_tweaker_host *host, const vl_input *real,
                       vl_input *passed);
void vl_tweaker_draw(const vl_tweaker *tweaker, const vl_world *world, vl_scene *scene);

/* The tweaks that are in the game and not in its scripts, as Lua that the caller frees; or NULL. */
char *vl_tweaker_unsaved(const vl_tweaker *tweaker, vl_game *game);

#endif
