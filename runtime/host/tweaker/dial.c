#include "tweaker/dial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

vl_subject vl_subject_of(const vl_world *world, vl_id id) {
  if (!vl_id_is_set(id)) {
    return (vl_subject){id, NULL, vl_settings_option, (const char *)vl_world_settings(world)};
  }
  const vl_type *type = vl_type_of(world, id);
  return type != NULL ? (vl_subject){id, type, vl_type_option(type), vl_def_of(world, id, type)}
                      : (vl_subject){id};
}

static bool is_switch(const vl_option *option) {
  return option->kind == VL_GROUP && (option->flags & VL_SWITCH) != 0;
}

static void add_parts(vl_dials *dials, const vl_dial *outer, size_t first_offset);

static void add_dial(vl_dials *dials, const vl_dial *outer, vl_field part, const char *name) {
  vl_kind kind = part.option->kind;
  bool is_tunable = kind <= VL_COLOR || kind == VL_CHOICE || kind == VL_TUPLE || kind == VL_GROUP;
  if (!is_tunable || (part.option->flags & VL_READ_ONLY) != 0 || dials->count == VL_MOST_DIALS) {
    return;
  }
  vl_dial *dial = &dials->items[dials->count++];
  *dial = (vl_dial){
      .field = {part.option, outer->field.offset + part.offset},
      .depth = outer->depth + 1,
      .outer = outer->depth >= 0 ? outer->field : (vl_field){0},
      .switch_offset = is_switch(outer->field.option) ? outer->field.offset : outer->switch_offset,
  };
  (void)snprintf(dial->path, sizeof dial->path, "%.60s%s%.33s", outer->path,
                 dial->depth > 0 ? "." : "", name);
  add_parts(dials, dial, 0);
  if (vl_dial_is_heading(dial) && dial == &dials->items[dials->count - 1]) {
    dials->count--;
  }
}

static void add_parts(vl_dials *dials, const vl_dial *outer, size_t first_offset) {
  const vl_option *option = outer->field.option;
  char name[40];
  for (uint32_t i = 0; option->kind == VL_TUPLE && i < option->length; i++) {
    (void)snprintf(name, sizeof name, "%u", i + 1);
    add_dial(dials, outer, (vl_field){option->element, i * vl_value_size(option->element)}, name);
  }
  if (option->kind != VL_GROUP) {
    return;
  }
  const char *mark = (option->flags & VL_SHORTHAND) != 0 ? "*" : "";
  for (vl_fields fields = vl_fields_of(option->members); vl_fields_next(&fields); mark = "") {
    (void)snprintf(name, sizeof name, "%s%s", mark, fields.field.option->name);
    if (fields.field.offset >= first_offset) {
      add_dial(dials, outer, fields.field, name);
    }
  }
}

void vl_dials_of(const vl_type *type, vl_dials *dials) {
  vl_option whole = type != NULL ? vl_type_option(type) : vl_settings_option;
  dials->count = 0;
  add_parts(dials, &(vl_dial){{&whole, 0}, .depth = -1},
            type != NULL && type->moves_itself ? sizeof(vl_object_def) : 0);
}

const char *vl_dial_name(const vl_dial *dial) {
  const char *dot = strrchr(dial->path, '.');
  const char *name = dot != NULL ? dot + 1 : dial->path;
  return name + (*name == '*');
}

bool vl_dial_is_heading(const vl_dial *dial) {
  return dial->field.option->kind >= VL_TUPLE && !is_switch(dial->field.option);
}

bool vl_dial_is_flag(const vl_dial *dial) {
  return dial->field.option->kind == VL_BOOLEAN || is_switch(dial->field.option);
}

bool vl_dial_applies(const vl_dial *dial, const void *def) {
  return dial->switch_offset == 0 || ((const char *)def)[dial->switch_offset] != 0;
}

static size_t size_of(const vl_dial *dial) {
  if (vl_dial_is_heading(dial)) {
    return 0;
  }
  return vl_dial_is_flag(dial) ? sizeof(bool) : vl_value_size(dial->field.option);
}

vl_value vl_dial_read(const vl_dial *dial, const void *def) {
  vl_value value;
  memset(&value, 0, sizeof value);
  memcpy(&value, (const char *)def + dial->field.offset, size_of(dial));
  return value;
}

void vl_dial_write(const vl_dial *dial, void *def, const vl_value *value) {
  memcpy((char *)def + dial->field.offset, value, size_of(dial));
}

vl_value vl_dial_shown(const vl_dial *dial, const vl_world *world, const vl_subject *subject) {
  vl_value value = vl_dial_read(dial, subject->def);
  if (dial->field.option->get != NULL && dial->field.option->kind < VL_TUPLE) {
    dial->field.option->get(world, subject->def, &value);
  }
  return value;
}

/* Hides the rounding that a trip through a quaternion leaves. */
static double tidy_angle(double degrees) {
  return floor(degrees * 1e4 + 0.5) / 1e4 + 0.0;
}

static vl_numbers numbers_of(vl_kind kind, const vl_value *value) {
  vl_angles angles;
  switch (kind) {
  case VL_INTEGER:
    return (vl_numbers){{value->integer}, 1};
  case VL_NUMBER:
    return (vl_numbers){{value->number}, 1};
  case VL_RANGE:
    return (vl_numbers){{value->range.min, value->range.max}, 2};
  case VL_VECTOR:
  case VL_QUANTITY:
    return (vl_numbers){{value->vector.x, value->vector.y, value->vector.z},
                        kind == VL_VECTOR || value->quantity.is_vector ? 3 : 1};
  case VL_ROTATION:
    angles = vl_quat_angles(value->rotation);
    return (vl_numbers){{tidy_angle(angles.yaw), tidy_angle(angles.pitch), tidy_angle(angles.roll)},
                        3};
  case VL_COLOR:
    return (vl_numbers){{value->color.r, value->color.g, value->color.b, value->color.a}, 4};
  default:
    return (vl_numbers){0};
  }
}

vl_numbers vl_dial_numbers(const vl_dial *dial, const vl_value *value) {
  vl_numbers numbers = numbers_of(dial->field.option->kind, value);
  for (int i = 1; i < numbers.count && isnan(numbers.parts[0]); i++) {
    numbers.parts[i] = VL_NONE;
  }
  return numbers;
}

vl_value vl_dial_value(const vl_dial *dial, const vl_numbers *numbers) {
  const double *parts = numbers->parts;
  vl_value value;
  memset(&value, 0, sizeof value);
  switch (dial->field.option->kind) {
  case VL_INTEGER:
    value.integer = (int32_t)parts[0];
    break;
  case VL_ROTATION:
    value.rotation = vl_quat_from_angles((vl_angles){parts[0], parts[1], parts[2]});
    break;
  case VL_COLOR:
    value.color =
        (vl_color){(uint8_t)parts[0], (uint8_t)parts[1], (uint8_t)parts[2], (uint8_t)parts[3]};
    break;
  default:
    memcpy(&value, parts, (size_t)numbers->count * sizeof *parts);
    value.quantity.is_vector = dial->field.option->kind == VL_QUANTITY && numbers->count > 1;
  }
  return value;
}

vl_limits vl_dial_limits(const vl_dial *dial, int part) {
  const vl_option *option = dial->field.option;
  if (option->kind == VL_COLOR) {
    return (vl_limits){0, 255};
  }
  if (option->kind == VL_ROTATION) {
    return part == 1 ? (vl_limits){-90, 90} : (vl_limits){-180, 180};
  }
  double largest = option->kind == VL_INTEGER ? INT32_MAX : VL_LARGEST;
  vl_limits limits = option->limits != NULL ? *option->limits : (vl_limits){-largest, largest};
  return (vl_limits){vl_max(limits.min, -largest), vl_min(limits.max, largest),
                     limits.excludes_min};
}

bool vl_dial_is_whole(const vl_dial *dial) {
  const vl_option *option = dial->field.option;
  return option->kind == VL_INTEGER || option->kind == VL_COLOR || (option->flags & VL_WHOLE) != 0;
}

static void append(vl_literal *literal, const char *text) {
  size_t used = strlen(literal->text);
  (void)snprintf(literal->text + used, sizeof literal->text - used, "%s", text);
}

/* The shortest that reads back exactly. */
static void append_number(vl_literal *literal, double number) {
  char text[32] = "nan";
  for (int digits = 15; digits <= 17 && strtod(text, NULL) != number; digits++) {
    (void)snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
  }
  const char *endless = number > 0 ? "math.huge" : "-math.huge";
  append(literal, isinf(number) ? endless : text);
}

static vl_literal numbers_literal(const vl_numbers *numbers, bool is_rotation) {
  static const char *const angles[VL_MOST_PARTS] = {"yaw = ", "pitch = ", "roll = ", ""};
  vl_literal literal = {""};
  bool is_table = numbers->count > 1;
  for (int i = 0; i < numbers->count; i++) {
    const char *opening = is_table ? "{ " : "";
    append(&literal, i > 0 ? ", " : opening);
    append(&literal, is_rotation ? angles[i] : "");
    append_number(&literal, numbers->parts[i]);
  }
  append(&literal, is_table ? " }" : "");
  return literal;
}

vl_literal vl_dial_literal(const vl_dial *dial, const vl_value *value) {
  const vl_option *option = dial->field.option;
  vl_literal literal = {""};
  if (vl_dial_is_flag(dial)) {
    int8_t flag = *(const int8_t *)value;
    const char *word = flag > 0 ? "true" : "false";
    append(&literal, flag < 0 ? "nil" : word);
  } else if (option->kind == VL_CHOICE) {
    (void)snprintf(literal.text, sizeof literal.text, "\"%s\"", option->choices[value->integer]);
  } else if (option->kind == VL_COLOR) {
    vl_color color = value->color;
    (void)snprintf(literal.text, sizeof literal.text,
                   color.a == 255 ? "\"#%02x%02x%02x\"" : "\"#%02x%02x%02x%02x\"", color.r, color.g,
                   color.b, color.a);
  } else {
    vl_numbers numbers = vl_dial_numbers(dial, value);
    return isnan(numbers.parts[0]) ? (vl_literal){"false"}
                                   : numbers_literal(&numbers, option->kind == VL_ROTATION);
  }
  return literal;
}

bool vl_dial_same(const vl_dial *dial, const vl_value *a, const vl_value *b) {
  return strcmp(vl_dial_literal(dial, a).text, vl_dial_literal(dial, b).text) == 0;
}
