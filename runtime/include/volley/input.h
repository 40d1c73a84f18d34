/* All that a game learns from outside in one tick. A window gathers events into a pending record,
 * and each tick takes one; a replay need store nothing else. */
#ifndef VOLLEY_INPUT_H
#define VOLLEY_INPUT_H

#include <stdbool.h>
#include <stdint.h>

/* Keys below VL_MOUSE_LEFT are USB keyboard usages, which SDL's scancodes equal. */
enum {
  VL_MOUSE_LEFT = 256, /* then middle, right, x1, x2 */
  VL_PAD_A = 264,      /* then SDL's controller buttons in order, up to the d-pad's right */
  VL_PAD_LEFT_TRIGGER = 280,
  VL_PAD_RIGHT_TRIGGER = 281,
  VL_KEY_COUNT = 288,
};

typedef struct vl_keys {
  uint32_t bits[VL_KEY_COUNT / 32];
} vl_keys;

typedef struct vl_input {
  vl_keys down;
  vl_keys pressed;      /* since the last tick, even if released again */
  vl_keys released;     /* likewise */
  float mouse[2];       /* canvas pixels from the top left */
  float mouse_delta[2]; /* since the last tick */
  float wheel;          /* notches since the last tick; away from the player is positive */
  float sticks[2][2];   /* left and right; x and y from -1 to 1, up is positive */
  float triggers[2];    /* left and right, from 0 to 1 */
} vl_input;

static inline bool vl_keys_have(const vl_keys *keys, int key) {
  return (keys->bits[key / 32] >> (unsigned)(key % 32) & 1U) != 0;
}

/* Notes a key's new state. A repeat, or a key out of range, changes nothing. */
void vl_input_set_key(vl_input *pending, int key, bool down);

/* The record for one tick. What happened since the last is then cleared from `pending`. */
vl_input vl_input_take(vl_input *pending);

/* A key's lower-case SDL name, or NULL if it has none. */
const char *vl_key_name(int key);

#endif
