/* Coverage by source line, in the tracefile format of lcov's geninfo(1). */
#include "base/containers.h"
#include "debug/code_map.h"
#include "debug/coverage.h"
#include "symbols/symbols.h"

#include <inttypes.h>
#include <string.h>

struct record {
    struct source_place place; /* with the instruction's own address */
    struct coverage_site site;
    bool is_branch;
};

static int by_place(const void *a, const void *b)
{
    const struct source_place *one = a, *other = b;
    int order = strcmp(one->file, other->file);
    return order                      ? order
           : one->line != other->line ? (one->line > other->line ? 1 : -1)
                                      : one->address - other->address;
}

/* One for each instruction that has a line. A line of data has no record, so it does not count as missed. */
static struct record *gather(const struct debugger *debugger)
{
    struct record *records = NULL;
    AUTO_FREE struct code_map *map = code_map_new(debugger, SPACE_CPU, 0, UINT16_MAX);
    for (unsigned at = 0; at < ADDRESS_COUNT; at++) {
        struct record record = {.site = coverage_site(debugger, SPACE_CPU, (uint16_t)at),
                                .is_branch = code_map_decode(map, at).row->mode == MODE_RELATIVE};
        if (map->roles[at] < ROLE_RUN || !symbols_source_at(debugger_symbols(debugger), (uint16_t)at, &record.place) ||
            record.place.differs || record.place.content == PW_CONTENT_DATA)
            continue;
        record.place.address = (uint16_t)at;
        if (map->roles[at] != ROLE_RUN)
            record.site = (struct coverage_site){0};
        arrput(records, record);
    }
    if (records)
        qsort(records, arrlenu(records), sizeof *records, by_place);
    return records;
}

static void write_branches(const struct record *records, size_t count, struct buffer *out)
{
    unsigned found = 0, hit = 0;
    for (const struct record *record = records; record < records + count; record++) {
        for (unsigned way = 0; record->is_branch && way < 2; way++, found++) {
            uint64_t times = way ? record->site.runs - record->site.taken : record->site.taken;
            buffer_printf(out, "BRDA:%u,%u,%u,", record->place.line, record->place.address, way);
            buffer_printf(out, record->site.runs ? "%" PRIu64 "\n" : "-\n", times);
            hit += times > 0;
        }
    }
    buffer_printf(out, "BRF:%u\nBRH:%u\n", found, hit);
}

/* A line with several instructions counts as its busiest. */
static void write_lines(const struct record *records, size_t count, struct buffer *out)
{
    unsigned found = 0, hit = 0;
    for (size_t i = 0; i < count; found++) {
        unsigned line = records[i].place.line;
        uint64_t runs = 0;
        for (; i < count && records[i].place.line == line; i++)
            runs = MAX(runs, records[i].site.runs);
        buffer_printf(out, "DA:%u,%" PRIu64 "\n", line, runs);
        hit += runs > 0;
    }
    buffer_printf(out, "LF:%u\nLH:%u\n", found, hit);
}

bool coverage_write_lcov(const struct debugger *debugger, struct buffer *out, struct pw_error *error)
{
    if (!coverage_exists(debugger))
        return error_set(error, PW_ERROR_USAGE, "there is no coverage; give `coverage start`, then run");
    AUTO_ARRAY struct record *records = gather(debugger);
    if (!records)
        return error_set(error, PW_ERROR_USAGE, "no code in memory has source lines; load a debug file or a listing");
    for (size_t first = 0, end = 0; first < arrlenu(records); first = end) {
        const char *file = records[first].place.file, *path = symbols_source_path(debugger_symbols(debugger), file);
        while (end < arrlenu(records) && !strcmp(records[end].place.file, file))
            end++;
        buffer_printf(out, "TN:\nSF:%s\n", path ? path : file);
        write_branches(records + first, end - first, out);
        write_lines(records + first, end - first, out);
        buffer_append_text(out, "end_of_record\n");
    }
    return true;
}
