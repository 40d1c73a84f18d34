/* Following any object's field through a run, by its type's table. */
#include <stdalign.h>
#include <string.h>

#include "plot/figures.h"

/* What the top level gave to a variable is known by that too. */
static vl_id object_called(const vl_plotter *plotter, const vl_world *world, const char *name) {
  vl_id named = vl_find(world, name);
  for (size_t i = 0; !vl_id_is_set(named) && i < plotter->captions.count; i++) {
    const vl_caption *caption = &plotter->captions.items[i];
    bool is_it = name[0] != '\0' && strcmp(caption->variable, name) == 0;
    named = is_it && vl_alive(world, caption->object) ? caption->object : named;
  }
  return named;
}

static int index_among(const char *word, const char *const *words) {
  for (int i = 0; words[i] != NULL; i++) {
    if (strcmp(word, words[i]) == 0) {
      return i;
    }
  }
  return -1;
}

/* `part` is empty, or names one of the value's numbers. */
static bool read_part(const vl_option *option, const vl_value *value, const char *part,
                      double *number) {
  int axis = index_among(part, (const char *const[]){"x", "y", "z", NULL});
  int end = index_among(part, (const char *const[]){"min", "max", NULL});
  int angle = index_among(part, (const char *const[]){"yaw", "pitch", "roll", NULL});
  vl_kind kind = option->kind;
  if (kind == VL_QUANTITY) {
    kind = value->quantity.is_vector ? VL_VECTOR : VL_NUMBER;
  }
  if (kind == VL_VECTOR && axis >= 0) {
    *number = (double[]){value->vector.x, value->vector.y, value->vector.z}[axis];
  } else if (kind == VL_RANGE && end >= 0) {
    *number = end == 0 ? value->range.min : value->range.max;
  } else if (kind == VL_ROTATION && angle >= 0) {
    vl_angles angles = vl_quat_angles(value->rotation);
    *number = (double[]){angles.yaw, angles.pitch, angles.roll}[angle];
  } else if (kind == VL_BOOLEAN && *part == '\0') {
    *number = *(const int8_t *)value > 0;
  } else if ((kind == VL_INTEGER || kind == VL_NUMBER) && *part == '\0') {
    *number = kind == VL_INTEGER ? value->integer : value->number;
  } else {
    return false;
  }
  return true;
}

/* Returns the row that holds the number, or NULL if the path leads to none. */
static const vl_option *read_number(const vl_world *world, const void *record,
                                    const vl_option *table, const char *base, const char *path,
                                    double *number) {
  char name[64];
  size_t length = strcspn(path, ".");
  (void)snprintf(name, sizeof name, "%.*s", (int)length, path);
  const char *rest = path + length + (path[length] == '.');
  vl_field field = vl_field_named(table, name);
  if (field.option == NULL) {
    return NULL;
  }
  alignas(vl_value) char computed[VL_FIELD_SIZE];
  const char *bytes = base + field.offset;
  if (field.option->get != NULL) {
    field.option->get(world, record, computed);
    bytes = computed;
  }
  if (field.option->kind == VL_GROUP) {
    return read_number(world, record, field.option->members, bytes, rest, number);
  }
  vl_value value = {0};
  memcpy(&value, bytes, field.option->kind <= VL_ROTATION ? vl_value_size(field.option) : 0);
  return read_part(field.option, &value, rest, number) ? field.option : NULL;
}

/* The same field of several objects shares a chart. */
static void start_series(vl_plotter *plotter, vl_followed *followed, const char *object,
                         const char *field, const vl_option *row) {
  vl_sheet *sheet = &plotter->sheet;
  int ink = 0;
  for (int i = 0; i < plotter->followed_count; i++) {
    const vl_followed *other = &plotter->followed[i];
    if (other->series != NULL && strcmp(other->series->name, field) == 0) {
      followed->chart = other->chart;
      ink++;
    }
  }
  const char *unit = row->kind == VL_ROTATION ? "degrees" : row->unit;
  if (followed->chart == NULL) {
    const char *axis = unit != NULL ? vl_sheet_text(sheet, "%s (%s)", field, unit) : field;
    followed->chart = vl_sheet_add(sheet, (vl_chart){field, row->help, "time (s)", axis});
  }
  object = vl_sheet_text(sheet, "%s", object);
  followed->series = vl_chart_add(followed->chart, (vl_series){object, field, object, .ink = ink});
}

bool vl_follow(vl_plotter *plotter, const vl_world *world, vl_followed *followed) {
  const char *path = followed->path;
  /* A name may hold dots of its own. */
  for (const char *dot = strchr(path, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
    char name[256];
    (void)snprintf(name, sizeof name, "%.*s", (int)(dot - path), path);
    vl_id object = object_called(plotter, world, name);
    const vl_type *type = vl_type_of(world, object);
    if (type == NULL) {
      continue;
    }
    const void *record = vl_record_of(world, object, type);
    double number = 0;
    const vl_option *row = read_number(world, record, type->options, record, dot + 1, &number);
    if (row == NULL) {
      return vl_plotter_fail(plotter,
                             "cannot trace '%.200s': a %s has no number '%.80s'; of a vector, a "
                             "range or a rotation, name a part, such as .x, .max or .yaw",
                             path, type->name, dot + 1);
    }
    if (followed->series == NULL) {
      start_series(plotter, followed, name, dot + 1, row);
    }
    vl_series_add(followed->series, (vl_sample){plotter->time, plotter->time, number});
    break;
  }
  return true;
}
