#define _GNU_SOURCE /* NOLINT: for F_OFD_SETLKW */
#include "store/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool was_replaced(int lock, const char *path)
{
    struct stat locked, named;
    return fstat(lock, &locked) == 0 && stat(path, &named) == 0 &&
           (locked.st_dev != named.st_dev || locked.st_ino != named.st_ino);
}

/* Not flock for a file: a makefile may hold that on it while it waits for us. */
int file_lock(const char *path)
{
    for (;;) {
        int lock = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
        bool is_folder = lock < 0 && errno == EISDIR;
        if (is_folder)
            lock = open(path, O_RDONLY | O_CLOEXEC);
        if (lock < 0)
            return -1;
        int status = is_folder ? flock(lock, LOCK_EX) : fcntl(lock, F_OFD_SETLKW, &(struct flock){.l_type = F_WRLCK});
        /* Whoever had the turn before may have renamed a new file over this one. */
        if (status == 0 ? !was_replaced(lock, path) : errno != EINTR)
            return lock;
        close(lock);
    }
}

void file_unlock(const int *lock)
{
    if (*lock >= 0)
        close(*lock);
}
