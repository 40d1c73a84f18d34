/* Files that the build puts inside the program, such as shipped Lua, shaders and fonts. */
#ifndef VOLLEY_EMBEDDED_H
#define VOLLEY_EMBEDDED_H

#include <stddef.h>
#include <string.h>

/* A table of them ends with a row that has no name. */
typedef struct vl_embedded_file {
  const char *name;
  const char *begin;
  const char *end; /* points at a zero byte */
} vl_embedded_file;

/* NULL if the table has no such file. */
static inline const vl_embedded_file *vl_embedded_find(const vl_embedded_file *table,
                                                       const char *name) {
  for (; table->name != NULL; table++) {
    if (strcmp(table->name, name) == 0) {
      return table;
    }
  }
  return NULL;
}

#endif
