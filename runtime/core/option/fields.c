/* Walking option tables. */
#include <string.h>

#include "volley/option.h"

const vl_limits vl_positive = {0, INFINITY, true};
const vl_limits vl_not_negative = {0, INFINITY, false};
const vl_limits vl_zero_to_one = {0, 1, false};

vl_fields vl_fields_of(const vl_option *table) {
  vl_fields fields;
  fields.pending[0] = (vl_field){table, 0};
  fields.depth = 1;
  return fields;
}

bool vl_fields_next(vl_fields *fields) {
  enum {
    deepest = sizeof fields->pending / sizeof fields->pending[0]
  };
  while (fields->depth > 0) {
    vl_field *table = &fields->pending[fields->depth - 1];
    if (table->option->name == NULL) {
      fields->depth--;
      continue;
    }
    const vl_option *row = table->option++;
    size_t offset = table->offset + row->offset;
    if (row->kind != VL_INCLUDE) {
      fields->field = (vl_field){row, offset};
      return true;
    }
    if (fields->depth < deepest) {
      fields->pending[fields->depth++] = (vl_field){row->members, offset};
    }
  }
  return false;
}

vl_field vl_field_named(const vl_option *table, const char *name) {
  for (vl_fields fields = vl_fields_of(table); vl_fields_next(&fields);) {
    const char *candidate = fields.field.option->name;
    if (candidate[0] == name[0] && strcmp(candidate, name) == 0) {
      return fields.field;
    }
  }
  return (vl_field){0};
}
