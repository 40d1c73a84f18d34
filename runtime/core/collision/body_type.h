/* What the types of body declare alike. */
#ifndef VOLLEY_CORE_BODY_TYPE_H
#define VOLLEY_CORE_BODY_TYPE_H

#include "volley/body.h"
#include "volley/scene.h"

/* The first two rows of its option table, given its default colour. */
#define VL_BODY_ROWS(...)                                                                          \
  {"body", VL_INCLUDE, .members = vl_body_options, .size = sizeof(vl_body_def)}, {                 \
    "color", VL_COLOR, offsetof(vl_body_def, color),                                               \
        .initial.color = {__VA_ARGS__}, .help = "Its colour, or the tint of its own colours."      \
  }

#define VL_BODY_HOOKS .in_space = true, .system = &vl_body_system, .moved = vl_body_moved

#define VL_STONE 0xb9, 0xc0, 0xd0, 0xff
#define VL_UNTINTED 0xff, 0xff, 0xff, 0xff

#endif
