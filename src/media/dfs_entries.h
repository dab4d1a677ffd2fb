/* Sector 0 has the title's start and eight bytes of name for each file. Sector 1 has the title's end, the facts of
 * the disc, and eight bytes of addresses for each file. Files are listed from the end of the disc backwards. */
#ifndef PITWALL_MEDIA_DFS_ENTRIES_H
#define PITWALL_MEDIA_DFS_ENTRIES_H
#include "media/dfs.h"

enum { CATALOGUE_SECTORS = 2, CATALOGUE_BYTES = CATALOGUE_SECTORS * SECTOR_BYTES, ENTRY_BYTES = 8, MOST_FILES = 31 };
enum { NAME_LETTERS = 7, TITLE_LETTERS = 12, LOCKED = 0x80 };
enum { AT_CYCLE = 0x104, AT_FILES = 0x105, AT_OPTION = 0x106, AT_SECTORS = 0x107 };
/* Where the top two bits of each 18-bit number are, in the seventh byte of a file's addresses. */
enum { HIGH_SECTOR = 0, HIGH_LOAD = 2, HIGH_LENGTH = 4, HIGH_EXEC = 6 };

static inline unsigned file_count(const uint8_t *sectors)
{
    return sectors[AT_FILES] / ENTRY_BYTES;
}

static inline unsigned sector_count(const uint8_t *sectors)
{
    return (sectors[AT_OPTION] & 3U) << 8 | sectors[AT_SECTORS];
}

static inline size_t entry_offset(unsigned index)
{
    return (size_t)(index + 1) * ENTRY_BYTES;
}

/* As Acorn has it, but for the name and bytes. */
struct disc_file dfs_entry(const uint8_t *sectors, unsigned index);
/* Release it with free. */
char *dfs_name(const uint8_t *sectors, unsigned index);
#endif
