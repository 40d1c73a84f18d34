/* The tweaks that have not been saved: for each option, what it was and what it was made. */
#ifndef VOLLEY_HOST_TWEAKER_CHANGES_H
#define VOLLEY_HOST_TWEAKER_CHANGES_H

#include "identity.h"
#include "tweaker/dial.h"

#define VL_MOST_CHANGES 512

/* Changes one option of an object at once, as vl_session_tweak does. */
typedef struct vl_tweak_sink {
  bool (*submit)(void *user, vl_id object, vl_field field, const void *value);
  void *user;
} vl_tweak_sink;

typedef struct vl_change {
  vl_id object;
  vl_identity identity;
  vl_dial dial;
  vl_value before;
  vl_value after;
  bool is_saved;
} vl_change;

/* All zeros is empty. */
typedef struct vl_changes {
  vl_change items[VL_MOST_CHANGES];
  int count;
} vl_changes;

typedef enum vl_standing {
  VL_CHANGE_HOLDS,
  VL_CHANGE_UNDONE,    /* the option is as before, as after a restart */
  VL_CHANGE_OVERTAKEN, /* something else has set the option, or the object is dead */
} vl_standing;

vl_standing vl_change_standing(const vl_change *change, const vl_world *world);
int vl_changes_count(const vl_changes *changes, const vl_world *world, vl_standing standing);
/* The last change to that option, however it stands; or NULL. */
const vl_change *vl_changes_find(const vl_changes *changes, vl_id object, const vl_dial *dial);

/* Submits a value, and notes every option that changed with it. On failure the world's error says
 * why. */
bool vl_changes_make(vl_changes *changes, vl_world *world, vl_tweak_sink sink, vl_id object,
                     vl_dial dial, vl_value value);
/* Takes back those that hold. */
bool vl_changes_revert(vl_changes *changes, vl_world *world, vl_tweak_sink sink);
/* Makes those that were undone again. */
bool vl_changes_redo(vl_changes *changes, vl_world *world, vl_tweak_sink sink);
/* Forgets those that are marked as saved. */
void vl_changes_drop_saved(vl_changes *changes);

#endif
