/* Writing a file so that it holds either all its old bytes or all the new. */
#ifndef VOLLEY_HOST_WHOLE_FILE_H
#define VOLLEY_HOST_WHOLE_FILE_H

#include <stddef.h>

typedef struct vl_bytes {
  const char *data;
  size_t size;
} vl_bytes;

/* Links are followed, and the file keeps its permissions. With `expected` it must hold exactly
 * that; otherwise it need not exist. Returns NULL, or else the reason, and then nothing changed. */
const char *vl_write_whole_file(const char *path, vl_bytes contents, const vl_bytes *expected);

#endif
