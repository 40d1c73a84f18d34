#include "whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char changed[] = "it has changed since the game loaded it";

static bool holds(const char *path, vl_bytes expected) {
  FILE *file = fopen(path, "rbe");
  if (file == NULL) {
    return false;
  }
  size_t same = 0;
  while (same < expected.size && getc(file) == (unsigned char)expected.data[same]) {
    same++;
  }
  bool is_same = same == expected.size && getc(file) == EOF;
  (void)fclose(file);
  return is_same;
}

/* A name beside the file, since a rename cannot cross file systems. */
static int open_draft(const char *path, char *draft) {
  const char *slash = strrchr(path, '/');
  int folder_length = slash != NULL ? (int)(slash - path) + 1 : 0;
  int descriptor = -1;
  errno = EEXIST;
  for (int turn = 0; descriptor < 0 && errno == EEXIST && turn < 100; turn++) {
    if (snprintf(draft, PATH_MAX, "%.*s.volley-%d-%d", folder_length, path, (int)getpid(), turn) >=
        PATH_MAX) {
      errno = ENAMETOOLONG;
      break;
    }
    descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  return descriptor;
}

static bool copy_permissions(const char *path, const struct stat *old, int draft) {
  static const char access_list[] = "system.posix_acl_access";
  char list[4096];
  ssize_t size = getxattr(path, access_list, list, sizeof list);
  /* Only root may give a file away, but a member may keep its group. */
  bool is_owned = fchown(draft, old->st_uid, old->st_gid) == 0 ||
                  fchown(draft, (uid_t)-1, old->st_gid) == 0 || errno == EPERM;
  return is_owned && fchmod(draft, old->st_mode & 07777U) == 0 &&
         (size <= 0 || fsetxattr(draft, access_list, list, (size_t)size, 0) == 0);
}

static bool write_all(int descriptor, vl_bytes contents) {
  for (size_t done = 0; done < contents.size;) {
    ssize_t count = write(descriptor, contents.data + done, contents.size - done);
    if (count < 0) {
      return false;
    }
    done += (size_t)count;
  }
  return fsync(descriptor) == 0;
}

static const char *replace(const char *path, const struct stat *old, vl_bytes contents,
                           const vl_bytes *expected) {
  char draft[PATH_MAX];
  int descriptor = open_draft(path, draft);
  if (descriptor < 0) {
    return strerror(errno);
  }
  bool is_written = (old == NULL || copy_permissions(path, old, descriptor)) &&
                    write_all(descriptor, contents);
  const char *failure = is_written ? NULL : strerror(errno);
  if (close(descriptor) != 0 && failure == NULL) {
    failure = strerror(errno);
  }
  /* As late as can be, after the slow part. */
  if (failure == NULL && expected != NULL && !holds(path, *expected)) {
    failure = changed;
  }
  if (failure == NULL && rename(draft, path) != 0) {
    failure = strerror(errno);
  }
  if (failure != NULL) {
    unlink(draft);
  }
  return failure;
}

const char *vl_write_whole_file(const char *path, vl_bytes contents, const vl_bytes *expected) {
  char resolved[PATH_MAX];
  struct stat old;
  if (realpath(path, resolved) == NULL || stat(resolved, &old) != 0) {
    if (errno != ENOENT) {
      return strerror(errno);
    }
    return expected != NULL ? changed : replace(path, NULL, contents, NULL);
  }
  if (!S_ISREG(old.st_mode)) {
    return "it is not a regular file";
  }
  if ((old.st_mode & 0222U) == 0 || access(resolved, W_OK) != 0) {
    return "it is read-only";
  }
  return replace(resolved, &old, contents, expected);
}
