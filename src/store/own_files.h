/* The files that pitwall keeps for itself, which several windows may be using at once. Free each path with g_free. */
#ifndef PITWALL_STORE_OWN_FILES_H
#define PITWALL_STORE_OWN_FILES_H
#include "host/file.h"
#include "store/lock.h"

/* In pitwall's part of the user's data folder. */
char *own_path(const char *name);
/* PATH followed by the ending, and if that is taken, by .2, .3 and so on. */
char *own_unused_path(const char *path, const char *ending);
/* The first of STEM-001.EXTENSION and so on that is not in the folder. It is made, empty, so that it stays yours. */
char *own_claim(const char *folder, const char *stem, const char *extension);
/* Renames a damaged file, so that it is neither used nor written over. */
void own_set_aside(const char *path);

/* Makes the folder if need be, and waits for its turn at it, as file_lock does. */
int own_lock(const char *folder);

/* Notes are small INI files. One that is missing or damaged reads as empty, and a damaged one is never replaced. */
GKeyFile *notes_read(const char *path);
bool notes_write(const char *path, GKeyFile *notes, struct pw_error *error);
/* A value is any bytes, or NULL for none. The result lasts for ever. */
const char *notes_get(GKeyFile *notes, const char *name);
void notes_set(GKeyFile *notes, const char *name, const char *value);
/* 0 if there is none. */
int64_t notes_get_number(GKeyFile *notes, const char *name);
void notes_set_number(GKeyFile *notes, const char *name, int64_t value);
#endif
