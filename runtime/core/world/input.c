#include "volley/input.h"

#include <stddef.h>

void vl_input_set_key(vl_input *pending, int key, bool down) {
  if (key < 0 || key >= VL_KEY_COUNT || vl_keys_have(&pending->down, key) == down) {
    return;
  }
  uint32_t bit = 1U << (unsigned)(key % 32);
  vl_keys *edges = down ? &pending->pressed : &pending->released;
  pending->down.bits[key / 32] ^= bit;
  edges->bits[key / 32] |= bit;
}

vl_input vl_input_take(vl_input *pending) {
  vl_input taken = *pending;
  pending->pressed = (vl_keys){0};
  pending->released = (vl_keys){0};
  pending->mouse_delta[0] = 0;
  pending->mouse_delta[1] = 0;
  pending->wheel = 0;
  return taken;
}

/* clang-format off */
static const char *const key_names[VL_KEY_COUNT] = {
  [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
  "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
  "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
  "return", "escape", "backspace", "tab", "space",
  "-", "=", "[", "]", "\\", "#", ";", "'", "`", ",", ".", "/", "capslock",
  "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
  "printscreen", "scrolllock", "pause", "insert", "home", "pageup", "delete", "end", "pagedown",
  "right", "left", "down", "up", "numlock",
  "keypad /", "keypad *", "keypad -", "keypad +", "keypad enter",
  "keypad 1", "keypad 2", "keypad 3", "keypad 4", "keypad 5",
  "keypad 6", "keypad 7", "keypad 8", "keypad 9", "keypad 0", "keypad .",
  [101] = "application", "power", "keypad =",
  "f13", "f14", "f15", "f16", "f17", "f18", "f19", "f20", "f21", "f22", "f23", "f24",
  [224] = "left ctrl", "left shift", "left alt", "left gui",
  "right ctrl", "right shift", "right alt", "right gui",
  [VL_MOUSE_LEFT] = "mouse_left", "mouse_middle", "mouse_right", "mouse_x1", "mouse_x2",
  [VL_PAD_A] = "pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_guide", "pad_start",
  "pad_leftstick", "pad_rightstick", "pad_leftshoulder", "pad_rightshoulder",
  "pad_dpup", "pad_dpdown", "pad_dpleft", "pad_dpright",
  [VL_PAD_LEFT_TRIGGER] = "pad_lefttrigger", "pad_righttrigger",
};
/* clang-format on */

const char *vl_key_name(int key) {
  return key >= 0 && key < VL_KEY_COUNT ? key_names[key] : NULL;
}
