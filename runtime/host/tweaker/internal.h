/* What the parts of the tweak panel share. */
#ifndef VOLLEY_HOST_TWEAKER_INTERNAL_H
#define VOLLEY_HOST_TWEAKER_INTERNAL_H

#include "ask.h"
#include "tweaker/tweaker.h"
#include "tweaker/widgets.h"

#define VL_ROW_HEIGHT 24
#define VL_SIDE_BUTTON_WIDTH 28
#define VL_MOST_LISTED_TYPES 256

struct vl_tweaker {
  bool is_shown;
  bool is_on_left;
  vl_ui ui;
  vl_keys hidden; /* from the game, until they are let go */
  vl_changes changes;
  vl_captions captions;
  bool has_captions; /* that are up to date */
  uint64_t edition;
  uintptr_t game; /* where it lay in the last frame */

  int first_in_list;
  bool is_toggled[VL_MOST_LISTED_TYPES]; /* a type's objects: opened or folded by hand */

  bool has_page; /* else the list shows */
  vl_id selected;
  vl_identity selected_identity;
  int first_on_page;

  char message[1024];
  vl_color message_color;

  /* For one frame: */
  const vl_tweaker_host *host;
  vl_world *world;
  vl_id outlined;
  char help[512];
};

void vl_tweaker_select(vl_tweaker *tweaker, vl_id object);
/* Shows a message beside the panel, until the next click. */
void vl_tweaker_say(vl_tweaker *tweaker, vl_color color, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Each fills the box, and heeds the input. */
void vl_tweaker_list(vl_tweaker *tweaker, vl_area box);
void vl_tweaker_page(vl_tweaker *tweaker, vl_area box);
/* Takes room from the top of the box, if the subject has a curve to show. */
void vl_tweaker_curve(vl_tweaker *tweaker, const vl_subject *subject, vl_area *box);

#endif
