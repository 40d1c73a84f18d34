/* The list of objects, by type. */
#include <stdio.h>

#include "tweaker/internal.h"
#include "volley/query.h"

/* A type with more objects than this starts folded. */
enum {
  most_unfolded = 8
};

typedef struct section {
  const vl_type *type;
  bool *is_toggled;
  int count;
  bool is_open;
} section;

/* Shows the rows that fall in its box, as they go by. */
typedef struct cursor {
  vl_area box;
  int to_skip;
} cursor;

/* Whether it has more to tune than its place. */
static bool has_own_options(const vl_type *type, vl_dials *dials) {
  vl_dials_of(type, dials);
  return dials->count > 0 && dials->items[dials->count - 1].field.offset >= sizeof(vl_object_def);
}

/* What gives a game its feel comes first, and its scenery last. */
static int find_sections(vl_tweaker *tweaker, section *sections) {
  vl_list types = vl_registered_types(tweaker->world);
  vl_dials dials;
  int count = 0;
  for (int wants_scenery = 0; wants_scenery < 2; wants_scenery++) {
    for (uint32_t i = 0; i < types.count && i < VL_MOST_LISTED_TYPES; i++) {
      section found = {((const vl_type *const *)types.items)[i], &tweaker->is_toggled[i]};
      const void *record = vl_first_record(tweaker->world, found.type);
      if (record == NULL) {
        continue;
      }
      bool is_scenery =
          !has_own_options(found.type, &dials) || vl_is_body(tweaker->world, vl_id_of(record));
      if (dials.count == 0 || is_scenery != wants_scenery) {
        continue;
      }
      for (; record != NULL; record = vl_next_record(record)) {
        found.count++;
      }
      found.is_open = (found.count <= most_unfolded) != *found.is_toggled;
      sections[count++] = found;
    }
  }
  return count;
}

static bool next_row(vl_tweaker *tweaker, cursor *at, vl_area *row) {
  if (at->to_skip-- > 0 || at->box.height < VL_ROW_HEIGHT) {
    return false;
  }
  *row = vl_area_take_top(&at->box, VL_ROW_HEIGHT);
  if (vl_ui_hovers(&tweaker->ui, *row)) {
    vl_ui_rect(&tweaker->ui, *row, vl_palette.well);
  }
  return true;
}

static bool is_tweaked(const vl_tweaker *tweaker, vl_id object) {
  for (int i = 0; i < tweaker->changes.count; i++) {
    const vl_change *change = &tweaker->changes.items[i];
    if (vl_id_equal(change->object, object) &&
        vl_change_standing(change, tweaker->world) == VL_CHANGE_HOLDS) {
      return true;
    }
  }
  return false;
}

static void show_object(vl_tweaker *tweaker, vl_area row, vl_id object, const char *name,
                        const char *place) {
  vl_ui *ui = &tweaker->ui;
  if (vl_ui_hovers(ui, row)) {
    tweaker->outlined = object;
  }
  if (vl_ui_clicks(ui, row, VL_MOUSE_LEFT)) {
    vl_tweaker_select(tweaker, object);
  }
  vl_area_take_left(&row, 24);
  vl_ui_text(ui, vl_area_take_left(&row, 200), name, 14, 0,
             is_tweaked(tweaker, object) ? vl_palette.changed : vl_palette.text);
  row.width -= 6;
  vl_ui_text(ui, row, place, 12, 1, vl_palette.dim);
}

static void show_heading(vl_tweaker *tweaker, vl_area row, const section *part) {
  vl_ui *ui = &tweaker->ui;
  char text[128];
  if (vl_ui_hovers(ui, row) && part->type->help != NULL) {
    (void)snprintf(tweaker->help, sizeof tweaker->help, "%s", part->type->help);
  }
  *part->is_toggled ^= vl_ui_clicks(ui, row, VL_MOUSE_LEFT);
  vl_ui_text(ui, vl_area_take_left(&row, 16), part->is_open ? "-" : "+", 13, 0.5F, vl_palette.dim);
  (void)snprintf(text, sizeof text, part->count > 1 ? "%s (%d)" : "%s", part->type->name,
                 part->count);
  vl_ui_text(ui, row, text, 12, 0, vl_palette.dim);
}

static void show_section(vl_tweaker *tweaker, cursor *at, const section *part) {
  vl_area row;
  if (next_row(tweaker, at, &row)) {
    show_heading(tweaker, row, part);
  }
  const void *record = part->is_open ? vl_first_record(tweaker->world, part->type) : NULL;
  for (int number = 1; record != NULL && at->box.height >= VL_ROW_HEIGHT; number++) {
    if (next_row(tweaker, at, &row)) {
      vl_id object = vl_id_of(record);
      const char *name = vl_name_of(&tweaker->captions, tweaker->world, object);
      char numbered[128];
      (void)snprintf(numbered, sizeof numbered, part->count > 1 ? "%s %d" : "%s", part->type->name,
                     number);
      show_object(tweaker, row, object, name != NULL ? name : numbered,
                  vl_caption_of(&tweaker->captions, object).place);
    }
    record = vl_next_record(record);
  }
}

void vl_tweaker_list(vl_tweaker *tweaker, vl_area box) {
  vl_ui *ui = &tweaker->ui;
  (void)snprintf(tweaker->help, sizeof tweaker->help,
                 "Choose an object here, or click on one in the picture. F1 closes this panel.");
  vl_ui_text(ui, vl_area_take_top(&box, 28), "Tweak", 17, 0, vl_palette.text);
  vl_area_take_top(&box, 8);
  section sections[VL_MOST_LISTED_TYPES];
  int section_count = find_sections(tweaker, sections);
  int row_count = 2;
  for (int i = 0; i < section_count; i++) {
    row_count += 1 + (sections[i].is_open ? sections[i].count : 0);
  }
  vl_ui_scroll(ui, box, row_count, (int)(box.height / VL_ROW_HEIGHT), &tweaker->first_in_list);
  cursor at = {box, tweaker->first_in_list};
  for (int i = 0; i < section_count; i++) {
    show_section(tweaker, &at, &sections[i]);
  }
  vl_area row;
  if (next_row(tweaker, &at, &row)) {
    vl_area_take_left(&row, 16);
    vl_ui_text(ui, row, "settings", 12, 0, vl_palette.dim);
  }
  if (next_row(tweaker, &at, &row)) {
    show_object(tweaker, row, vl_no_id(), "world", "gravity, time_scale");
  }
}
