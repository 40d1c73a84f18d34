#include "replay/tweak.h"

#include <stdio.h>
#include <string.h>

#include "identity.h"
#include "volley/query.h"

/* The row that a tweak changes, and the row of the definition's own table that holds it. */
typedef struct target {
  vl_field outer;
  vl_field leaf;
  char path[VL_TWEAK_NAME_SIZE];
} target;

static bool is_match(const target *candidate, const target *wanted) {
  if (wanted->leaf.option == NULL) {
    return strcmp(candidate->path, wanted->path) == 0;
  }
  return candidate->leaf.offset == wanted->leaf.offset &&
         candidate->leaf.option->kind == wanted->leaf.option->kind &&
         candidate->leaf.option->flags == wanted->leaf.option->flags;
}

static target step_into(const target *from, vl_field part, const char *name) {
  target inner = {from->outer, {part.option, from->leaf.offset + part.offset}};
  bool is_outermost = from->outer.option == NULL;
  inner.outer = is_outermost ? inner.leaf : inner.outer;
  (void)snprintf(inner.path, sizeof inner.path, "%.62s%s%.31s", from->path, is_outermost ? "" : ".",
                 name);
  return inner;
}

/* Completes `wanted`, of which either the leaf or the path is known. */
static bool search(const target *here, target *wanted) {
  const vl_option *option = here->leaf.option;
  if ((option->flags & VL_READ_ONLY) != 0) {
    return false;
  }
  if (here->outer.option != NULL && is_match(here, wanted)) {
    *wanted = *here;
    return true;
  }
  bool is_found = false;
  for (uint32_t i = 0; option->kind == VL_TUPLE && i < option->length && !is_found; i++) {
    char name[16];
    (void)snprintf(name, sizeof name, "%u", i + 1);
    vl_field element = {option->element, i * vl_value_size(option->element)};
    target inner = step_into(here, element, name);
    is_found = search(&inner, wanted);
  }
  if (option->kind == VL_GROUP) {
    for (vl_fields fields = vl_fields_of(option->members); !is_found && vl_fields_next(&fields);) {
      target inner = step_into(here, fields.field, fields.field.option->name);
      is_found = search(&inner, wanted);
    }
  }
  return is_found;
}

/* The object's definition, or the settings; NULL if there is no such object or row. */
static const char *locate(const vl_world *world, vl_id object, target *wanted) {
  const vl_type *type = vl_type_of(world, object);
  if (vl_id_is_set(object) && type == NULL) {
    return NULL;
  }
  vl_option whole = type != NULL ? vl_type_option(type) : vl_settings_option;
  if (!search(&(target){.leaf = {&whole, 0}}, wanted)) {
    return NULL;
  }
  return type != NULL ? vl_def_of(world, object, type) : (const void *)vl_world_settings(world);
}

static bool to_numbers(const vl_option *option, const void *bytes, double *numbers) {
  vl_value value = {0};
  size_t size = vl_value_size(option);
  memset(numbers, 0, VL_TWEAK_NUMBERS * sizeof *numbers);
  memcpy(&value, bytes, size < sizeof value ? size : sizeof value);
  switch (option->kind) {
  case VL_BOOLEAN:
  case VL_GROUP:
    numbers[0] = *(const int8_t *)bytes;
    return option->kind == VL_BOOLEAN || (option->flags & VL_SWITCH) != 0;
  case VL_INTEGER:
  case VL_CHOICE:
    numbers[0] = value.integer;
    return true;
  case VL_COLOR:
    memcpy(numbers, (double[]){value.color.r, value.color.g, value.color.b, value.color.a},
           4 * sizeof *numbers);
    return true;
  case VL_QUANTITY:
    memcpy(numbers, &value.quantity.value, sizeof(vl_vec3));
    numbers[3] = value.quantity.is_vector;
    return true;
  case VL_NUMBER:
  case VL_RANGE:
  case VL_VECTOR:
  case VL_ROTATION:
    memcpy(numbers, &value, size);
    return true;
  default:
    return false;
  }
}

/* The numbers may come from a file. */
static int32_t whole(double number, double low, double high) {
  return isnan(number) ? 0 : (int32_t)vl_clamp(number, low, high);
}

static void from_numbers(const vl_option *option, const double *numbers, void *bytes) {
  vl_value value;
  memcpy(&value, numbers, VL_TWEAK_NUMBERS * sizeof *numbers);
  if (option->kind == VL_BOOLEAN || option->kind == VL_GROUP) {
    bool may_be_none = option->kind == VL_BOOLEAN && (option->flags & VL_OPTIONAL) != 0;
    *(int8_t *)bytes = (int8_t)whole(numbers[0], may_be_none ? -1 : 0, 1);
    return;
  }
  if (option->kind == VL_INTEGER || option->kind == VL_CHOICE) {
    value.integer = whole(numbers[0], INT32_MIN, INT32_MAX);
  } else if (option->kind == VL_COLOR) {
    value.color = (vl_color){whole(numbers[0], 0, 255), whole(numbers[1], 0, 255),
                             whole(numbers[2], 0, 255), whole(numbers[3], 0, 255)};
  } else if (option->kind == VL_QUANTITY) {
    value.quantity.is_vector = numbers[3] != 0;
  }
  memcpy(bytes, &value, vl_value_size(option));
}

bool vl_tweak_describe(vl_world *world, vl_id object, vl_field field, const void *value,
                       vl_tweak *tweak) {
  *tweak = (vl_tweak){0};
  target found = {.leaf = field};
  const char *def = locate(world, object, &found);
  if (def == NULL || !to_numbers(field.option, def + field.offset, tweak->before)) {
    return vl_fail(world, "%s cannot be tweaked", field.option->name);
  }
  to_numbers(field.option, value, tweak->after);
  memcpy(tweak->path, found.path, sizeof tweak->path);
  vl_identity identity = vl_identity_of(world, object);
  if (identity.type != NULL) {
    (void)snprintf(tweak->type, sizeof tweak->type, "%s", identity.type->name);
    tweak->name = identity.name;
    tweak->rank = identity.rank;
  }
  return true;
}

static vl_id object_of(const vl_world *world, const vl_tweak *tweak) {
  vl_list types = vl_registered_types(world);
  for (uint32_t i = 0; i < types.count; i++) {
    const vl_type *type = ((const vl_type *const *)types.items)[i];
    if (strcmp(type->name, tweak->type) == 0) {
      return vl_identity_find(world, (vl_identity){type, tweak->name, tweak->rank});
    }
  }
  return vl_no_id();
}

static bool is_as_before(const target *found, const char *def, const vl_tweak *tweak) {
  double now[VL_TWEAK_NUMBERS];
  bool is_same = to_numbers(found->leaf.option, def + found->leaf.offset, now);
  for (int i = 0; i < VL_TWEAK_NUMBERS; i++) {
    is_same &= now[i] == tweak->before[i] || (isnan(now[i]) && isnan(tweak->before[i]));
  }
  return is_same;
}

static const char *find(const vl_world *world, const vl_tweak *tweak, vl_id *object,
                        target *found) {
  *object = object_of(world, tweak);
  *found = (target){0};
  memcpy(found->path, tweak->path, sizeof found->path);
  return vl_id_is_set(*object) || tweak->type[0] == '\0' ? locate(world, *object, found) : NULL;
}

bool vl_tweak_rebase(const vl_world *world, vl_tweak *tweak) {
  vl_id object;
  target found;
  const char *def = find(world, tweak, &object, &found);
  return def != NULL && to_numbers(found.leaf.option, def + found.leaf.offset, tweak->before);
}

bool vl_tweak_apply(vl_world *world, const vl_tweak *tweak) {
  vl_id object;
  target found;
  const char *def = find(world, tweak, &object, &found);
  if (def == NULL || !is_as_before(&found, def, tweak)) {
    return vl_fail(world, "%s is no longer as it was when it was tweaked", tweak->path);
  }
  vl_any_def changed;
  memcpy(&changed, def,
         vl_id_is_set(object) ? vl_type_of(world, object)->def_size : sizeof(vl_settings));
  from_numbers(found.leaf.option, tweak->after, changed.bytes + found.leaf.offset);
  bool is_set = vl_id_is_set(object)
                    ? vl_set_field(world, object, found.outer, changed.bytes + found.outer.offset)
                    : vl_world_configure(world, (const vl_settings *)&changed);
  if (is_set) {
    vl_prepare_queries(world);
  }
  return is_set;
}

bool vl_tweak_has_same_target(const vl_tweak *a, const vl_tweak *b) {
  return a->name == b->name && a->rank == b->rank && strcmp(a->type, b->type) == 0 &&
         strcmp(a->path, b->path) == 0;
}
