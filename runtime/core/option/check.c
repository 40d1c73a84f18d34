/* Validation. A failure starts as " must be ...", and each level on the way out puts its own part
 * of the option's path in front. */
#include <stdio.h>

#include "option/parts.h"
#include "volley/type.h"

static bool refuse(vl_world *world, const vl_option *option, const char *found) {
  char allowed[256];
  vl_option_describe(option, allowed, sizeof allowed);
  return vl_fail(world, " must be %s, not %s", allowed, found);
}

static bool is_within(const vl_limits *limits, double number) {
  if (limits == NULL) {
    return true;
  }
  return (limits->excludes_min ? number > limits->min : number >= limits->min) &&
         number <= limits->max;
}

static bool check_numbers(vl_world *world, const vl_option *option, const double *numbers,
                          int count) {
  for (int i = 0; i < count; i++) {
    double number = numbers[i];
    bool is_sane =
        fabs(number) <= VL_LARGEST || (isinf(number) && (option->flags & VL_ENDLESS) != 0);
    bool is_whole_enough = (option->flags & VL_WHOLE) == 0 || number == floor(number);
    if (is_sane && is_whole_enough && is_within(option->limits, number)) {
      continue;
    }
    if (!is_sane && isfinite(number) && is_within(option->limits, number)) {
      return vl_fail(world, " must be at most %g in size, not %g", VL_LARGEST, number);
    }
    char found[64];
    const char *lead = count > 1 ? "one that holds " : "";
    if (isfinite(number)) {
      (void)snprintf(found, sizeof found, "%s%.12g", lead, number);
    } else {
      (void)snprintf(found, sizeof found, "%s%s", lead, isnan(number) ? "NaN" : "infinity");
    }
    return refuse(world, option, found);
  }
  return true;
}

static bool check_range(vl_world *world, const vl_option *option, const vl_range *range) {
  const double ends[] = {range->min, range->max};
  if (!check_numbers(world, option, ends, range->min == range->max ? 1 : 2)) {
    return false;
  }
  return range->min <= range->max ||
         vl_fail(world, " must be { min, max } with the smaller first, not { %.12g, %.12g }",
                 range->min, range->max);
}

static bool check_vector(vl_world *world, const vl_option *option, const vl_vec3 *v, int count) {
  const double numbers[] = {v->x, v->y, v->z};
  return check_numbers(world, option, numbers, count);
}

static bool check_rotation(vl_world *world, const vl_quat *q) {
  double square = q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w;
  return fabs(square - 1) < 1e-5 || vl_fail(world, " must be a quaternion of unit length");
}

static bool check_choice(vl_world *world, const vl_option *option, int32_t choice) {
  int32_t count = 0;
  while (option->choices[count] != NULL) {
    count++;
  }
  return (choice >= 0 && choice < count) || refuse(world, option, "another value");
}

static bool check_object(vl_world *world, const vl_option *option, vl_id id) {
  bool needs_space = (option->flags & VL_IN_SPACE) != 0;
  if (!needs_space && option->type == NULL) {
    return true;
  }
  const vl_type *type = vl_type_of(world, id);
  if (type == NULL) {
    return refuse(world, option, "a dead object");
  }
  if ((needs_space && !type->in_space) || (option->type != NULL && option->type != type)) {
    char found[64];
    (void)snprintf(found, sizeof found, "a %s", type->name);
    return refuse(world, option, found);
  }
  return true;
}

static bool check_length(vl_world *world, const vl_option *option, const vl_list *list) {
  bool is_missing = list->count == 0 ? (option->flags & VL_REQUIRED) != 0 : list->items == NULL;
  if (is_missing || !is_within(option->limits, list->count)) {
    char found[64];
    (void)snprintf(found, sizeof found, "a list of %u", list->count);
    return refuse(world, option, list->count == 0 ? "an empty list" : found);
  }
  return true;
}

static bool check(vl_world *world, const vl_option *option, const void *value);

static bool check_parts(vl_world *world, const vl_option *option, const void *value) {
  for (vl_parts parts = vl_parts_of(option, value); vl_parts_next(&parts);) {
    if (check(world, parts.option, parts.value)) {
      continue;
    }
    if (option->element != NULL) {
      return vl_fail(world, "[%u]%s", parts.index, vl_error(world));
    }
    return parts.option->kind != VL_INCLUDE &&
           vl_fail(world, ".%s%s", parts.option->name, vl_error(world));
  }
  return true;
}

static bool check(vl_world *world, const vl_option *option, const void *value) {
  if (vl_value_is_none(option, value)) {
    return (option->flags & VL_REQUIRED) == 0 || refuse(world, option, "missing");
  }
  switch (option->kind) {
  case VL_INTEGER:
    return check_numbers(world, option, &(double){*(const int32_t *)value}, 1);
  case VL_NUMBER:
    return check_numbers(world, option, value, 1);
  case VL_RANGE:
    return check_range(world, option, value);
  case VL_VECTOR:
    return check_vector(world, option, value, 3);
  case VL_QUANTITY:
    return check_vector(world, option, value, ((const vl_quantity *)value)->is_vector ? 3 : 1);
  case VL_ROTATION:
    return check_rotation(world, value);
  case VL_CHOICE:
    return check_choice(world, option, *(const int32_t *)value);
  case VL_OBJECT:
    return check_object(world, option, *(const vl_id *)value);
  case VL_LIST:
    return check_length(world, option, value) && check_parts(world, option, value);
  default:
    return !vl_has_parts(option) || check_parts(world, option, value);
  }
}

bool vl_value_check(vl_world *world, const vl_option *option, const void *value) {
  return check(world, option, value) || vl_fail_within(world, option);
}

bool vl_fail_within(vl_world *world, const vl_option *option) {
  const char *rest = vl_error(world);
  if (option->name[0] != '\0') {
    return vl_fail(world, "%s%s", option->name, rest);
  }
  return rest[0] == '.' ? vl_fail(world, "%s", rest + 1) : vl_fail(world, "the options%s", rest);
}
