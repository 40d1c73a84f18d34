/* One object's options, a row for each. */
#include <stdio.h>
#include <string.h>

#include "tweaker/internal.h"

static const float name_width = 124;
static const float unit_width = 63;
static const float gap = 3;

typedef struct row {
  vl_tweaker *tweaker;
  const vl_subject *subject;
  const vl_dial *dial;
  int number;
  const vl_change *change; /* that holds; or NULL */
  bool was_overridden;
  vl_value value; /* as shown; then as the designer has left it */
  vl_color color;
} row;

static double largest_finite(const vl_dial *dial, const vl_value *value) {
  vl_numbers numbers = vl_dial_numbers(dial, value);
  double largest = 0;
  for (int i = 0; i < numbers.count; i++) {
    largest = isfinite(numbers.parts[i]) ? vl_max(largest, fabs(numbers.parts[i])) : largest;
  }
  return largest;
}

/* Goes by the value before any tweak, so that a slider keeps its pace while it is used. */
static double typical_size(const row *line) {
  const vl_option *option = line->dial->field.option;
  if (option->kind == VL_COLOR || option->kind == VL_ROTATION) {
    return 180;
  }
  double size =
      largest_finite(line->dial, line->change != NULL ? &line->change->before : &line->value);
  if (size == 0 && line->subject->type != NULL) {
    const void *defaults = vl_defaults_of(line->tweaker->world, line->subject->type);
    vl_value initial = vl_dial_read(line->dial, defaults);
    size = largest_finite(line->dial, &initial);
  }
  bool is_angle = option->unit != NULL && strcmp(option->unit, "degrees") == 0;
  if (size == 0) {
    return is_angle ? 20 : 1;
  }
  bool is_signed = vl_dial_limits(line->dial, 0).min < 0;
  return vl_max(size, is_signed ? 1 : 1e-3);
}

/* Keeps the whole value valid once one of its numbers has changed. */
static void harmonize(vl_numbers *numbers, int changed, const vl_dial *dial) {
  double *parts = numbers->parts;
  double value = parts[changed];
  bool is_range = dial->field.option->kind == VL_RANGE;
  for (int i = 0; i < numbers->count; i++) {
    bool is_crossed = is_range && (i < changed ? parts[i] > value : parts[i] < value);
    if (isnan(value) || is_crossed || (isnan(parts[i]) && is_range)) {
      parts[i] = value;
    } else if (isnan(parts[i])) {
      parts[i] = 0;
    }
  }
}

static bool edit_numbers(row *line, vl_area box) {
  unsigned flags = line->dial->field.option->flags;
  vl_numbers numbers = vl_dial_numbers(line->dial, &line->value);
  float width = (box.width + gap) / (float)numbers.count - gap;
  double typical = typical_size(line);
  bool is_edited = false;
  for (int i = 0; i < numbers.count; i++) {
    vl_slider slider = {
        .id = 1 + VL_MOST_PARTS * line->number + i,
        .value = numbers.parts[i],
        .limits = vl_dial_limits(line->dial, i),
        .typical = typical,
        .is_whole = vl_dial_is_whole(line->dial),
        .may_be_none = (flags & VL_OPTIONAL) != 0,
        .may_be_endless = (flags & VL_ENDLESS) != 0,
        .color = line->color,
    };
    if (vl_ui_slider(&line->tweaker->ui, vl_area_take_left(&box, width), &slider)) {
      numbers.parts[i] = slider.value;
      harmonize(&numbers, i, line->dial);
      line->value = vl_dial_value(line->dial, &numbers);
      is_edited = true;
    }
    vl_area_take_left(&box, gap);
  }
  return is_edited;
}

static bool edit(row *line, vl_area box) {
  vl_ui *ui = &line->tweaker->ui;
  const vl_option *option = line->dial->field.option;
  if (vl_dial_is_flag(line->dial)) {
    int8_t *flag = (int8_t *)&line->value;
    bool is_clicked = vl_ui_button(ui, box, *flag > 0 ? "true" : "false", true, line->color);
    *flag = (int8_t)(*flag <= 0);
    return is_clicked;
  }
  if (option->kind == VL_CHOICE) {
    int32_t *choice = &line->value.integer;
    bool is_clicked = vl_ui_button(ui, box, option->choices[*choice], true, line->color);
    *choice = option->choices[*choice + 1] != NULL ? *choice + 1 : 0;
    return is_clicked;
  }
  return edit_numbers(line, box);
}

static void explain(const row *line) {
  const vl_option *option = line->dial->field.option;
  char allowed[256] = "";
  char before[VL_LITERAL_SIZE + 64] = "";
  if (line->change != NULL) {
    (void)snprintf(before, sizeof before, "\nWas %s. A right click puts that back.",
                   vl_dial_literal(line->dial, &line->change->before).text);
  } else if (line->was_overridden) {
    (void)snprintf(before, sizeof before, "\nThe game has set this since it was tweaked.");
  } else if (option->kind == VL_ROTATION || option->kind == VL_COLOR) {
    (void)snprintf(before, sizeof before, "\n%s",
                   option->kind == VL_COLOR ? "Red, green, blue and alpha."
                                            : "Yaw, pitch and roll.");
  } else if (!vl_dial_is_heading(line->dial) && !vl_dial_is_flag(line->dial)) {
    vl_option_describe(option, allowed, sizeof allowed);
    (void)snprintf(before, sizeof before, "\nTakes %.150s.", allowed);
  }
  (void)snprintf(line->tweaker->help, sizeof line->tweaker->help, "%.300s%s",
                 option->help != NULL ? option->help : "", before);
}

static void show_unit(const row *line, vl_area box) {
  const vl_option *option = line->dial->field.option;
  const char *unit = option->kind == VL_ROTATION ? "degrees" : option->unit;
  vl_area_take_left(&box, 5);
  if (option->kind == VL_COLOR) {
    vl_ui_rect(&line->tweaker->ui, (vl_area){box.x, box.y, 28, box.height}, line->value.color);
  } else if (unit != NULL) {
    vl_ui_text(&line->tweaker->ui, box, unit, 11, 0, vl_palette.dim);
  }
}

static void show_row(row *line, vl_area box) {
  vl_tweaker *tweaker = line->tweaker;
  vl_ui *ui = &tweaker->ui;
  bool is_held = ui->active > 0 && (ui->active - 1) / VL_MOST_PARTS == line->number;
  if (is_held || (ui->active == 0 && vl_ui_hovers(ui, box))) {
    explain(line);
  }
  bool is_reset = line->change != NULL && vl_ui_clicks(ui, box, VL_MOUSE_RIGHT);
  box.height -= gap;
  vl_area name = vl_area_take_left(&box, name_width);
  vl_area_take_left(&name, 12 * (float)line->dial->depth);
  bool is_heading = vl_dial_is_heading(line->dial);
  vl_ui_text(ui, name, vl_dial_name(line->dial), 13, 0, is_heading ? vl_palette.dim : line->color);
  vl_area editor = vl_area_take_left(&box, box.width - unit_width);
  show_unit(line, box);
  if (is_heading || !(edit(line, editor) || is_reset)) {
    return;
  }
  if (!vl_changes_make(&tweaker->changes, tweaker->world, tweaker->host->sink, line->subject->id,
                       *line->dial, is_reset ? line->change->before : line->value)) {
    vl_tweaker_say(tweaker, vl_palette.bad, "%s", vl_error(tweaker->world));
  }
}

static void show_rows(vl_tweaker *tweaker, const vl_subject *subject, vl_area box) {
  vl_dials dials;
  vl_dials_of(subject->type, &dials);
  int order[VL_MOST_DIALS];
  int count = 0;
  for (int i = 0; i < dials.count; i++) {
    order[count] = i;
    count += vl_dial_applies(&dials.items[i], subject->def);
  }
  int shown = (int)(box.height / VL_ROW_HEIGHT);
  vl_ui_scroll(&tweaker->ui, box, count, shown, &tweaker->first_on_page);
  for (int i = tweaker->first_on_page; i < count && i < tweaker->first_on_page + shown; i++) {
    const vl_dial *dial = &dials.items[order[i]];
    const vl_change *last = vl_changes_find(&tweaker->changes, subject->id, dial);
    bool holds = last != NULL && vl_change_standing(last, tweaker->world) == VL_CHANGE_HOLDS;
    row line = {tweaker,
                subject,
                dial,
                order[i],
                holds ? last : NULL,
                last != NULL && !holds,
                vl_dial_shown(dial, tweaker->world, subject),
                holds ? vl_palette.changed : vl_palette.text};
    show_row(&line, vl_area_take_top(&box, VL_ROW_HEIGHT));
  }
}

static void show_title(vl_tweaker *tweaker, const vl_subject *subject, vl_area box) {
  vl_ui *ui = &tweaker->ui;
  if (vl_ui_button(ui, vl_area_take_left(&box, 44), "List", true, vl_palette.text)) {
    tweaker->has_page = false;
  }
  vl_area_take_left(&box, 10);
  const char *kind = subject->type != NULL ? subject->type->name : "world";
  const char *name = vl_name_of(&tweaker->captions, tweaker->world, subject->id);
  char origin[256];
  (void)snprintf(origin, sizeof origin, "%s  %s", name != NULL ? kind : "",
                 vl_caption_of(&tweaker->captions, subject->id).place);
  vl_ui_text(ui, vl_area_take_left(&box, 130), name != NULL ? name : kind, 17, 0, vl_palette.text);
  box.width -= VL_SIDE_BUTTON_WIDTH + 8;
  vl_ui_text(ui, box, origin, 12, 1, vl_palette.dim);
}

void vl_tweaker_page(vl_tweaker *tweaker, vl_area box) {
  vl_subject subject = vl_subject_of(tweaker->world, tweaker->selected);
  if (subject.def == NULL) {
    tweaker->has_page = false;
    vl_tweaker_list(tweaker, box);
    return;
  }
  (void)snprintf(tweaker->help, sizeof tweaker->help,
                 "Drag a number, with Shift for fine steps, or click on it and type. "
                 "Ctrl and a click in the picture picks another object.");
  tweaker->outlined = subject.id;
  show_title(tweaker, &subject, vl_area_take_top(&box, 28));
  vl_area_take_top(&box, 8);
  vl_tweaker_curve(tweaker, &subject, &box);
  show_rows(tweaker, &subject, box);
}
