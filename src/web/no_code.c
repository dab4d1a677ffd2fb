/* host.h's executable memory, which WebAssembly does not have: the core interprets. */
#include "base/host.h"

uint8_t *host_code_new(size_t size)
{
    (void)size;
    return NULL;
}

// NOLINTBEGIN(readability-non-const-parameter)
bool host_code_write(uint8_t *place, struct bytes code)
{
    (void)place, (void)code;
    return false;
}

void host_code_free(uint8_t *code, size_t size)
{
    (void)code, (void)size;
}
// NOLINTEND(readability-non-const-parameter)
