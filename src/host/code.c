/* Memory for translated code. */
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS.
#include "base/host.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

uint8_t *host_code_new(size_t size)
{
    const char *forbidden = getenv("PITWALL_NO_TRANSLATION");
    if (forbidden && *forbidden)
        return NULL;
    void *code = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return code == MAP_FAILED ? NULL : code;
}

bool host_code_write(uint8_t *place, struct bytes code)
{
    size_t into_page = (uintptr_t)place % (size_t)sysconf(_SC_PAGESIZE);
    if (mprotect(place - into_page, into_page + code.size, PROT_READ | PROT_WRITE) != 0)
        return false;
    memcpy(place, code.data, code.size);
    return mprotect(place - into_page, into_page + code.size, PROT_READ | PROT_EXEC) == 0;
}

void host_code_free(uint8_t *code, size_t size)
{
    munmap(code, size);
}
