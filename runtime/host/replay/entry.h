/* The things that can happen in a run, and their bytes. docs/replay-format.md is the contract:
 * what version 1 means here may never change. */
#ifndef VOLLEY_HOST_ENTRY_H
#define VOLLEY_HOST_ENTRY_H

#include "replay/tweak.h"

/* Raise this when a release changes the hash of a game that it did not otherwise change. Replays of
 * other editions then play with their hashes unchecked. */
#define VL_HASH_EDITION 1

typedef enum vl_entry_kind {
  VL_ENTRY_HEADER = 1,
  VL_ENTRY_FILE,  /* from here on, the game finds this version of a file */
  VL_ENTRY_TEXT,  /* the bytes of a version that has been named */
  VL_ENTRY_START, /* a fresh game ran its top level */
  VL_ENTRY_RELOAD,
  VL_ENTRY_TWEAK,
  VL_ENTRY_END,
  VL_ENTRY_TICK = 16, /* in a file, its outcome is added to this */
} vl_entry_kind;

/* A tick's outcome. */
enum {
  VL_TICK_HASHED = 1,
  VL_TICK_FAILED = 2,
  VL_TICK_RESTARTS = 4,
  VL_TICK_QUITS = 8,
};

/* Borrowed, and followed by a zero byte. In a list of texts, each text ends with one more. */
typedef struct vl_bytes {
  const char *bytes;
  size_t size;
} vl_bytes;

typedef struct vl_header {
  uint32_t hash_edition;
  uint64_t seed;
  double tick_rate;
  vl_bytes release;
  vl_bytes script;
  vl_bytes args; /* a list */
} vl_header;

typedef struct vl_entry {
  vl_entry_kind kind;
  union {
    vl_header header;
    struct {
      vl_bytes path;
      uint64_t hash; /* 0 if it could not be read */
      vl_bytes text;
    } file;
    vl_bytes saved; /* of a reload: a list of paths */
    vl_tweak tweak;
    struct {
      unsigned outcome;
      uint32_t hash;
      vl_input input;
    } tick;
    uint32_t chain; /* of the end: the checksum of all before it */
  };
} vl_entry;

/* Returns the size of the entry's body, and writes it unless `body` is NULL. A tick holds only what
 * differs from the `last` input. */
size_t vl_entry_encode(const vl_entry *entry, const vl_input *last, uint8_t *body);
/* False if it is malformed. The entry points into `body`. */
bool vl_entry_decode(vl_entry *entry, const vl_input *last, const uint8_t *body, size_t size);

/* Between a list and an array that ends with NULL. The caller frees the result, which is NULL if
 * memory ran out. The array points into the list. */
vl_bytes vl_list_join(const char *const *texts);
const char **vl_list_split(vl_bytes list);

#endif
