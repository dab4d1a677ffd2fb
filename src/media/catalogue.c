#include "media/catalogue.h"

#include "base/containers.h"

struct catalogue *catalogue_new(const char *system)
{
    return memory_copy(&(struct catalogue){.system = system}, sizeof(struct catalogue));
}

void catalogue_free(struct catalogue *catalogue)
{
    for (struct catalogue *next; catalogue; catalogue = next) {
        next = catalogue->next;
        for (size_t i = 0; i < arrlenu(catalogue->files); i++)
            free(catalogue->files[i].name);
        arrfree(catalogue->files);
        side_clear(&catalogue->side);
        free(catalogue->title);
        free(catalogue);
    }
}

void catalogue_free_at(struct catalogue **catalogue)
{
    catalogue_free(*catalogue);
}

unsigned catalogue_free_sectors(const struct catalogue *catalogue)
{
    uint64_t used = catalogue->own_sectors;
    for (size_t i = 0; i < arrlenu(catalogue->files); i++)
        used += sectors_for(catalogue->files[i].length);
    return used < catalogue->sectors ? catalogue->sectors - (unsigned)used : 0;
}

void catalogue_add(struct catalogue *catalogue, struct disc_file file, const struct side *side)
{
    uint64_t start = file.length ? (uint64_t)file.sector * SECTOR_BYTES : 0;
    if (!file.is_directory && start + file.length <= side->sectors.size)
        file.bytes = (struct bytes){side->sectors.data + start, file.length};
    for (uint64_t at = start; file.bytes.data && at < start + file.length; at += SECTOR_BYTES)
        file.is_incomplete |= !side->present.data[at / SECTOR_BYTES];
    arrput(catalogue->files, file);
}

char *catalogue_text(const uint8_t *bytes, size_t size)
{
    char *text = memory_new(size + 1);
    size_t length = 0;
    for (; length < size && (bytes[length] & 0x7f) != '\r' && (bytes[length] & 0x7f) != 0; length++)
        text[length] = (char)(bytes[length] & 0x7f);
    while (length > 0 && text[length - 1] == ' ')
        text[--length] = 0;
    return text;
}
