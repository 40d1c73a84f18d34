/* What a row allows, in words. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "volley/type.h"

typedef struct phrase {
  char *text;
  size_t capacity;
} phrase;

__attribute__((format(printf, 2, 3))) static void say(phrase words, const char *format, ...) {
  size_t used = strlen(words.text);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(words.text + used, words.capacity - used, format, arguments);
  va_end(arguments);
}

static void say_limits(phrase words, const vl_limits *limits) {
  if (limits == NULL) {
    return;
  }
  if (limits->excludes_min) {
    say(words, " above %.12g", limits->min);
    if (isfinite(limits->max)) {
      say(words, " and up to %.12g", limits->max);
    }
  } else if (isinf(limits->max)) {
    say(words, " from %.12g up", limits->min);
  } else if (isinf(limits->min)) {
    say(words, " up to %.12g", limits->max);
  } else {
    say(words, " from %.12g to %.12g", limits->min, limits->max);
  }
}

static void say_choices(phrase words, const char *const *choices) {
  for (int i = 0; choices[i] != NULL; i++) {
    const char *joint = choices[i + 1] == NULL ? " or " : ", ";
    say(words, "%s\"%s\"", i > 0 ? joint : "", choices[i]);
  }
}

static void say_group(phrase words, const vl_option *option) {
  if ((option->flags & VL_SWITCH) != 0) {
    say(words, "true, false or ");
  }
  if ((option->flags & VL_SHORTHAND) != 0) {
    say(words, "a %s or ", option->members[0].name);
  }
  say(words, "a table");
}

static const char *plain_kind(const vl_option *option) {
  static const char *const names[] = {
      [VL_BOOLEAN] = "true or false",
      [VL_INTEGER] = "a whole number",
      [VL_NUMBER] = "a number",
      [VL_RANGE] = "a number or a range { min, max }",
      [VL_VECTOR] = "a vector { x, y, z }",
      [VL_QUANTITY] = "a number or a vector",
      [VL_ROTATION] = "a volley.quat or { yaw = , pitch = , roll = }",
      [VL_COLOR] = "a colour such as \"#ff8040\", \"red\" or { r, g, b } from 0 to 1",
      [VL_TEXT] = "a string",
      [VL_OBJECT] = "an object",
      [VL_CALLBACK] = "a function",
      [VL_LIST] = "a list",
  };
  if ((option->flags & VL_WHOLE) != 0) {
    return names[VL_INTEGER];
  }
  if ((option->flags & VL_UNIFORM) != 0) {
    return names[VL_QUANTITY];
  }
  return (option->flags & VL_IN_SPACE) != 0 ? "an object in space" : names[option->kind];
}

void vl_option_describe(const vl_option *option, char *text, size_t capacity) {
  phrase words = {text, capacity};
  text[0] = '\0';
  if (option->kind == VL_CHOICE) {
    say_choices(words, option->choices);
  } else if (option->kind == VL_TUPLE) {
    say(words, "a list of %u", option->length);
  } else if (option->kind > VL_TUPLE) {
    say_group(words, option);
  } else if (option->type != NULL) {
    say(words, "a %s", option->type->name);
  } else {
    say(words, "%s", plain_kind(option));
  }
  if (option->kind == VL_LIST) {
    bool has_limits = option->limits != NULL;
    say(words, "%s", has_limits ? " with a length" : "");
    say(words, "%s", !has_limits && (option->flags & VL_REQUIRED) != 0 ? " of at least one" : "");
  }
  say_limits(words, option->limits);
  if (option->unit != NULL) {
    say(words, " (%s)", option->unit);
  }
  if ((option->flags & VL_ENDLESS) != 0) {
    say(words, ", or math.huge");
  }
}
