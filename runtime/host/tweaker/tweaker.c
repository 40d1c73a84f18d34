/* The panel's frame and buttons, and which input is the game's. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tweaker/internal.h"
#include "tweaker/pick.h"
#include "tweaker/save.h"

static const float panel_width = 400;
static const float margin = 12;
static const float room_for_timeline = 72;
static const float help_height = 56;
static const float button_height = 28;

vl_tweaker *vl_tweaker_create(void) {
  return calloc(1, sizeof(vl_tweaker));
}

void vl_tweaker_destroy(vl_tweaker *tweaker) {
  if (tweaker != NULL) {
    vl_ui_free(&tweaker->ui);
    vl_captions_free(&tweaker->captions);
    free(tweaker);
  }
}

bool vl_tweaker_is_shown(const vl_tweaker *tweaker) {
  return tweaker->is_shown;
}

void vl_tweaker_select(vl_tweaker *tweaker, vl_id object) {
  tweaker->has_page = true;
  tweaker->selected = object;
  tweaker->selected_identity = vl_identity_of(tweaker->world, object);
  tweaker->first_on_page = 0;
}

void vl_tweaker_say(vl_tweaker *tweaker, vl_color color, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(tweaker->message, sizeof tweaker->message, format, arguments);
  va_end(arguments);
  size_t length = strlen(tweaker->message);
  if (length > 0 && tweaker->message[length - 1] == '\n') {
    tweaker->message[length - 1] = '\0';
  }
  tweaker->message_color = color;
}

char *vl_tweaker_unsaved(const vl_tweaker *tweaker, vl_game *game) {
  bool has_any = vl_changes_count(&tweaker->changes, vl_game_world(game), VL_CHANGE_HOLDS) > 0;
  return has_any ? vl_changes_as_lua(&tweaker->changes, game) : NULL;
}

static void save(vl_tweaker *tweaker) {
  vl_save_report report =
      vl_changes_save(&tweaker->changes, tweaker->host->game, tweaker->host->folder);
  char saved[320] = "";
  if (report.saved > 0) {
    (void)snprintf(saved, sizeof saved, "Saved %d %s in %s.\n", report.saved,
                   report.saved == 1 ? "tweak" : "tweaks", report.script);
  }
  if (report.failure[0] != '\0') {
    vl_tweaker_say(tweaker, vl_palette.bad, "%s%s.", saved, report.failure);
  } else if (report.left != NULL) {
    vl_tweaker_say(tweaker, vl_palette.changed,
                   "%sThis has to be put in by hand. \"Copy Lua\" copies it:\n\n%s", saved,
                   report.left);
  } else {
    vl_tweaker_say(tweaker, vl_palette.good, "%s", saved);
  }
  free(report.left);
}

static void copy(vl_tweaker *tweaker) {
  char *lua = vl_tweaker_unsaved(tweaker, tweaker->host->game);
  if (lua == NULL) {
    vl_tweaker_say(tweaker, vl_palette.bad, "%s", vl_game_error(tweaker->host->game));
    return;
  }
  tweaker->host->copy(tweaker->host->sink.user, lua);
  vl_tweaker_say(tweaker, vl_palette.good, "Copied:\n\n%s", lua);
  free(lua);
}

static bool button(vl_tweaker *tweaker, vl_area *row, const char *text, bool is_enabled,
                   const char *help) {
  vl_area box = vl_area_take_left(row, 89.5F);
  vl_area_take_left(row, 6);
  if (vl_ui_hovers(&tweaker->ui, box)) {
    (void)snprintf(tweaker->help, sizeof tweaker->help, "%s", help);
  }
  return vl_ui_button(&tweaker->ui, box, text, is_enabled, vl_palette.text);
}

static void run_buttons(vl_tweaker *tweaker, vl_area row, bool asks_to_save) {
  vl_changes *changes = &tweaker->changes;
  vl_world *world = tweaker->world;
  int count = vl_changes_count(changes, world, VL_CHANGE_HOLDS);
  bool has_undone = vl_changes_count(changes, world, VL_CHANGE_UNDONE) > 0;
  char label[32];
  (void)snprintf(label, sizeof label, count > 0 ? "Save %d" : "Save", count);
  if (button(tweaker, &row, label, count > 0, "Writes the tweaks into the scripts. Ctrl+S") ||
      (asks_to_save && count > 0)) {
    save(tweaker);
  }
  if (button(tweaker, &row, "Copy Lua", count > 0, "Puts the tweaks on the clipboard, as Lua.")) {
    copy(tweaker);
  }
  bool is_fine = true;
  if (button(tweaker, &row, "Revert", count > 0, "Takes back every tweak that is not saved.")) {
    is_fine = vl_changes_revert(changes, world, tweaker->host->sink);
  }
  if (button(tweaker, &row, "Reapply", has_undone,
             "Makes the tweaks again that a restart, the timeline or the script has undone.")) {
    is_fine = vl_changes_redo(changes, world, tweaker->host->sink);
  }
  if (!is_fine) {
    vl_tweaker_say(tweaker, vl_palette.bad, "%s", vl_error(world));
  }
}

static void run_side_button(vl_tweaker *tweaker, vl_area body) {
  vl_area box = {body.x + body.width - VL_SIDE_BUTTON_WIDTH, body.y, VL_SIDE_BUTTON_WIDTH,
                 button_height};
  if (vl_ui_hovers(&tweaker->ui, box)) {
    (void)snprintf(tweaker->help, sizeof tweaker->help, "Moves this panel to the other side.");
  }
  tweaker->is_on_left ^=
      vl_ui_button(&tweaker->ui, box, tweaker->is_on_left ? ">" : "<", true, vl_palette.dim);
}

static void lay_out(vl_tweaker *tweaker, vl_area panel, bool asks_to_save) {
  vl_ui *ui = &tweaker->ui;
  vl_ui_rect(ui, panel, vl_palette.panel);
  vl_area inner = {panel.x + margin, panel.y + margin, panel.width - 2 * margin,
                   panel.height - 2 * margin};
  vl_area body = vl_area_take_top(&inner, inner.height - help_height - button_height - 8);
  vl_ui_rect(ui, (vl_area){inner.x, inner.y + 2, inner.width, 1}, vl_palette.hover);
  vl_area_take_top(&inner, 8);
  if (tweaker->has_page) {
    vl_tweaker_page(tweaker, body);
  } else {
    vl_tweaker_list(tweaker, body);
  }
  run_side_button(tweaker, body);
  vl_area help = vl_area_take_top(&inner, help_height);
  run_buttons(tweaker, inner, asks_to_save);
  vl_ui_paragraph(ui, help, tweaker->help, vl_palette.dim, false);
  if (tweaker->message[0] != '\0') {
    vl_area beside = {tweaker->is_on_left ? panel.x + panel.width + 24 : panel.x - 500, panel.y,
                      480, panel.height - 52};
    vl_ui_paragraph(ui, beside, tweaker->message, tweaker->message_color, true);
  }
}

static void hide(vl_tweaker *tweaker, int first_key, int last_key) {
  for (int key = first_key; key <= last_key; key++) {
    if (vl_keys_have(&tweaker->ui.input.pressed, key)) {
      tweaker->hidden.bits[key / 32] |= 1U << (unsigned)(key % 32);
    }
  }
}

/* With the list showing, a click in the picture picks. On a page it is the game's, to try the
 * tweak with, unless Ctrl is held. */
static void pick(vl_tweaker *tweaker, const vl_input *real) {
  if (vl_keys_have(&real->pressed, VL_MOUSE_LEFT) &&
      (!tweaker->has_page || vl_ui_holds(&tweaker->ui, VL_KEY_CONTROL))) {
    hide(tweaker, VL_MOUSE_LEFT, VL_MOUSE_LEFT);
    vl_id picked = vl_pick(tweaker->world, (vl_pixel){real->mouse[0], real->mouse[1]});
    if (vl_id_is_set(picked)) {
      vl_tweaker_select(tweaker, picked);
    }
  }
}

static void run_frame(vl_tweaker *tweaker, const vl_input *real, vl_input *passed) {
  vl_ui *ui = &tweaker->ui;
  vl_area panel = {tweaker->is_on_left ? margin : ui->screen.width - panel_width - margin, margin,
                   panel_width, ui->screen.height - margin - room_for_timeline};
  bool is_over_panel = vl_ui_hovers(ui, panel);
  bool asks_to_save = vl_ui_holds(ui, VL_KEY_CONTROL) && vl_keys_have(&real->pressed, VL_KEY_S);
  if (vl_keys_have(&real->pressed, VL_MOUSE_LEFT)) {
    tweaker->message[0] = '\0';
  }
  if (ui->is_typing || asks_to_save) {
    hide(tweaker, 0, VL_MOUSE_LEFT - 1);
  }
  if (is_over_panel) {
    hide(tweaker, VL_MOUSE_LEFT, VL_PAD_A - 1);
    passed->wheel = 0;
  } else {
    pick(tweaker, real);
  }
  /* A game that looks about with the mouse would spin on the way to the panel. */
  if (is_over_panel || ui->active != 0 || vl_world_settings(tweaker->world)->mouse_captured) {
    memset(passed->mouse_delta, 0, sizeof passed->mouse_delta);
  }
  lay_out(tweaker, panel, asks_to_save);
}

static void follow_objects(vl_tweaker *tweaker, const vl_tweaker_host *host) {
  bool is_new_game = tweaker->game != (uintptr_t)host->game;
  if (!is_new_game && tweaker->edition == host->edition) {
    return;
  }
  for (int i = 0; i < tweaker->changes.count; i++) {
    vl_change *change = &tweaker->changes.items[i];
    vl_identity_follow(tweaker->world, is_new_game, &change->identity, &change->object);
  }
  vl_identity_follow(tweaker->world, is_new_game, &tweaker->selected_identity, &tweaker->selected);
  tweaker->game = (uintptr_t)host->game;
  tweaker->edition = host->edition;
  tweaker->has_captions = false;
}

void vl_tweaker_update(vl_tweaker *tweaker, const vl_tweaker_host *host, const vl_input *real,
                       vl_input *passed) {
  bool is_toggled = vl_keys_have(&real->pressed, VL_KEY_F1);
  tweaker->is_shown ^= is_toggled;
  tweaker->host = host;
  tweaker->world = vl_game_world(host->game);
  tweaker->outlined = vl_no_id();
  vl_ui_begin(&tweaker->ui, vl_canvas_of(tweaker->world), real);
  follow_objects(tweaker, host);
  if (tweaker->is_shown) {
    if (is_toggled || !tweaker->has_captions) {
      vl_captions_read(&tweaker->captions, host->game);
      tweaker->has_captions = true;
    }
    run_frame(tweaker, real, passed);
  }
  for (size_t i = 0; i < VL_KEY_COUNT / 32; i++) {
    uint32_t seen = ~tweaker->hidden.bits[i];
    passed->down.bits[i] &= seen;
    passed->pressed.bits[i] &= seen;
    passed->released.bits[i] &= seen;
    tweaker->hidden.bits[i] &= real->down.bits[i];
  }
  tweaker->host = NULL;
  tweaker->world = NULL;
}

void vl_tweaker_draw(const vl_tweaker *tweaker, const vl_world *world, vl_scene *scene) {
  vl_outline(world, tweaker->outlined, vl_palette.changed, scene);
  vl_ui_draw(&tweaker->ui, scene);
}
