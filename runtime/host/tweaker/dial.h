/* The options of an object that can be tweaked, found in its type's table, as rows of numbers. */
#ifndef VOLLEY_HOST_TWEAKER_DIAL_H
#define VOLLEY_HOST_TWEAKER_DIAL_H

#include "volley/type.h"

enum {
  VL_MOST_DIALS = 128,
  VL_MOST_PARTS = 4,
  VL_LITERAL_SIZE = 128,
};

/* An object, or the world's settings. It is valid until the world next changes. */
typedef struct vl_subject {
  vl_id id;            /* the zero id for the settings */
  const vl_type *type; /* NULL for the settings */
  vl_option whole;
  const char *def; /* NULL if the object is dead */
} vl_subject;

vl_subject vl_subject_of(const vl_world *world, vl_id id);

/* One option, however deep. A group or tuple that is no switch is only a heading. */
typedef struct vl_dial {
  vl_field field; /* its offset is from the start of the definition */
  char path[96];  /* such as "trail.*length": a star marks what may stand alone for its group */
  int depth;
  vl_field outer;       /* what it is a part of, unless its depth is 0 */
  size_t switch_offset; /* of the nearest switch that it lies under, or 0 */
} vl_dial;

typedef struct vl_dials {
  vl_dial items[VL_MOST_DIALS];
  int count;
} vl_dials;

/* In the order of the table. `type` is NULL for the world's settings. */
void vl_dials_of(const vl_type *type, vl_dials *dials);

const char *vl_dial_name(const vl_dial *dial);
bool vl_dial_is_heading(const vl_dial *dial);
bool vl_dial_is_flag(const vl_dial *dial);
/* False while a switch above it is off. */
bool vl_dial_applies(const vl_dial *dial, const void *def);

/* What a definition holds; for a switch, its boolean. */
vl_value vl_dial_read(const vl_dial *dial, const void *def);
void vl_dial_write(const vl_dial *dial, void *def, const vl_value *value);
/* What a script would read from the object now, which may derive from other options. */
vl_value vl_dial_shown(const vl_dial *dial, const vl_world *world, const vl_subject *subject);

/* A value as numbers: a rotation's are its angles, and a colour's run to 255. None is NaN. */
typedef struct vl_numbers {
  double parts[VL_MOST_PARTS];
  int count; /* 0 for a flag or a choice */
} vl_numbers;

vl_numbers vl_dial_numbers(const vl_dial *dial, const vl_value *value);
vl_value vl_dial_value(const vl_dial *dial, const vl_numbers *numbers);
/* What one of those numbers may be. Both ends are finite. */
vl_limits vl_dial_limits(const vl_dial *dial, int part);
bool vl_dial_is_whole(const vl_dial *dial);

/* A value as a script would write it. */
typedef struct vl_literal {
  char text[VL_LITERAL_SIZE];
} vl_literal;

vl_literal vl_dial_literal(const vl_dial *dial, const vl_value *value);
bool vl_dial_same(const vl_dial *dial, const vl_value *a, const vl_value *b);

#endif
