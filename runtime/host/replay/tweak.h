/* A change to one option of a live object, made by hand. It is input, like a key, so it names its
 * object and option in a way that outlasts edits to the scripts and new releases. */
#ifndef VOLLEY_HOST_TWEAK_H
#define VOLLEY_HOST_TWEAK_H

#include "volley/type.h"

enum {
  VL_TWEAK_NUMBERS = 4,
  VL_TWEAK_NAME_SIZE = 96,
};

typedef struct vl_tweak {
  char type[VL_TWEAK_NAME_SIZE]; /* empty for the world's settings */
  uint64_t name;                 /* the hash of the object's name */
  uint32_t rank;                 /* how many older live objects have that type and name */
  char path[VL_TWEAK_NAME_SIZE]; /* such as "speed", "trail.width" or "size.2" */
  double before[VL_TWEAK_NUMBERS];
  double after[VL_TWEAK_NUMBERS];
} vl_tweak;

/* Describes a change without making it. `field` is any row, however deep in groups and tuples, that
 * is a boolean, a switch (on or off), a choice, a colour or made of numbers; its offset is from the
 * start of the definition. The zero id stands for the world's settings. On failure the world's
 * error is set. */
bool vl_tweak_describe(vl_world *world, vl_id object, vl_field field, const void *value,
                       vl_tweak *tweak);

/* Fails, with the world's error set, unless the option is there and is as the tweak found it. */
bool vl_tweak_apply(vl_world *world, const vl_tweak *tweak);

/* Makes it start from the value that its option has now. False if the option is not there. */
bool vl_tweak_rebase(const vl_world *world, vl_tweak *tweak);

/* Whether both change the same option of the same object. */
bool vl_tweak_has_same_target(const vl_tweak *a, const vl_tweak *b);

#endif
