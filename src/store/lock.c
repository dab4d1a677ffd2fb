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

int file_lock(const char *path)
{
    for (;;) {
        /* NFS locks only what is open for writing. */
        int lock = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
        if (lock < 0 && (lock = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)) < 0)
            return -1;
        /* Whoever had the turn before may have renamed a new file over this one. */
        if (flock(lock, LOCK_EX) == 0 ? !was_replaced(lock, path) : errno != EINTR)
            return lock;
        close(lock);
    }
}

void file_unlock(const int *lock)
{
    if (*lock >= 0)
        close(*lock);
}
