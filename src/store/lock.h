/* Lets one process at a time read, change and replace a file. */
#ifndef PITWALL_STORE_LOCK_H
#define PITWALL_STORE_LOCK_H
#include "base/macros.h"

/* Waits for its turn at a file or a folder. Returns -1, having locked nothing, if that is not there to be written. */
int file_lock(const char *path);
void file_unlock(const int *lock);
/* Declares a lock that lasts to the end of its block. */
#define AUTO_LOCK SCOPED(file_unlock) __attribute__((unused)) int
#endif
