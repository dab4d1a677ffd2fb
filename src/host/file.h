/* Whole files in and out. Messages start with the path. */
#ifndef PITWALL_HOST_FILE_H
#define PITWALL_HOST_FILE_H
#include "base/host.h"
#include "base/text.h"

#include <glib.h>

/* Refuses a folder, and a file larger than the limit without reading it all. */
GBytes *file_read(const char *path, size_t limit, struct pw_error *error);
/* Whatever happens, the path afterwards holds the old bytes or the new, whole. Follows links and keeps the mode. */
bool file_replace(const char *path, const void *bytes, size_t size, struct pw_error *error);

/* The whole path with no links in it, be there a file or not. Free it with g_free. */
char *file_resolve(const char *path);
/* By whatever names, and even if it is yet to be made. */
bool file_is_same(const char *path, const char *other);
/* It is there, and is no plain file: a terminal or a pipe, say. */
bool file_is_device(const char *path);
/* Returns false. */
bool file_fail_by_errno(const char *path, struct pw_error *error);
#endif
