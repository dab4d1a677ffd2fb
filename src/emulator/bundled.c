#include "emulator/bundled.h"

#include <assert.h>
#include <string.h>

const struct bundled_file *bundled_file(const char *name)
{
    const struct bundled_file *file = bundled_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert(file->name);
    return file;
}
