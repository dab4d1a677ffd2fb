#include "traces/common_start.h"

#include <glib.h>

enum { RUN_LENGTH = 8, HEAD_ENTRIES = 100000 };
enum { STATE_COLUMNS = 1 << COLUMN_PC | 1 << COLUMN_A | 1 << COLUMN_X | 1 << COLUMN_Y | 1 << COLUMN_S | 1 << COLUMN_P };

/* The last few instructions of a trace, each as pc and the registers side by side. */
struct window {
    unsigned columns, length, filled;
    uint64_t states[RUN_LENGTH];
    size_t entries; /* taken so far */
};

struct run {
    uint64_t key; /* first, as the table hashes it */
    size_t start;
    bool is_repeated;
};

struct meeting {
    bool is_found, is_sure; /* a run that comes round again may have been met at the wrong turn */
    size_t starts[2];
};

/* Whether the window is now full; if so, `run` describes it. */
static bool slide(struct window *window, const struct log_line *line, struct run *run)
{
    uint64_t state = 0;
    for (enum log_column column = 0; column < COLUMNS; column++)
        state = window->columns >> column & 1 ? state << 8 | (uint64_t)line->values[column] : state;
    window->states[window->entries++ % window->length] = state;
    bool is_whole = line->kind == LINE_INSTRUCTION && (line->has & window->columns) == window->columns;
    window->filled = is_whole ? MIN(window->filled + 1, window->length) : 0;
    *run = (struct run){.start = window->entries - window->filled};
    for (size_t i = 0; i < window->length; i++)
        run->key =
            (run->key ^ run->key >> 29 ^ window->states[(window->entries + i) % window->length]) * 0x9e3779b97f4a7c15;
    return window->filled == window->length;
}

static bool index_head(struct log_reader *reader, struct window window, GHashTable *runs, struct pw_error *error)
{
    bool good = log_reader_restart(reader, error);
    for (struct run run; good && reader->now->exists && window.entries < HEAD_ENTRIES;
         good = log_reader_advance(reader, error)) {
        if (!slide(&window, &reader->now->is, &run))
            continue;
        struct run *earlier = g_hash_table_lookup(runs, &run);
        if (earlier)
            earlier->is_repeated = true;
        else
            g_hash_table_add(runs, g_memdup2(&run, sizeof run));
    }
    return good;
}

static bool is_better(const struct meeting *one, const struct meeting *other)
{
    if (!other->is_found || one->is_sure != other->is_sure)
        return !other->is_found || one->is_sure;
    /* Where one trace began is likelier than a chance likeness further into both. */
    size_t depth = MIN(one->starts[0], one->starts[1]), others = MIN(other->starts[0], other->starts[1]);
    return depth != others ? depth < others : one->starts[0] + one->starts[1] < other->starts[0] + other->starts[1];
}

/* Looks through all of the other trace for the head of this one. */
static bool seek_head(struct log_reader readers[2], unsigned side, struct window window, struct meeting *best,
                      struct pw_error *error)
{
    g_autoptr(GHashTable) runs = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    struct log_reader *other = &readers[!side];
    bool good = index_head(&readers[side], window, runs, error) && log_reader_restart(other, error);
    for (struct run run; good && other->now->exists; good = log_reader_advance(other, error)) {
        const struct run *known = slide(&window, &other->now->is, &run) ? g_hash_table_lookup(runs, &run) : NULL;
        if (!known)
            continue;
        struct meeting meeting = {
            true, !known->is_repeated, {side ? run.start : known->start, side ? known->start : run.start}};
        if (is_better(&meeting, best))
            *best = meeting;
        if (meeting.is_sure && known->start == 0)
            break;
    }
    return good;
}

bool find_common_start(struct log_reader readers[2], unsigned ignored, bool *found, struct pw_error *error)
{
    struct window window = {.columns = (STATE_COLUMNS & ~ignored) | 1 << COLUMN_PC, .length = RUN_LENGTH};
    for (unsigned side = 0; side < 2; side++) {
        unsigned has = 0, whole = 0;
        for (; whole < RUN_LENGTH && readers[side].now->exists; whole++) {
            has |= readers[side].now->is.has;
            if (!log_reader_advance(&readers[side], error))
                return false;
        }
        window.columns &= has;
        window.length = MAX(MIN(window.length, whole), 1);
    }
    struct meeting best = {0};
    if (!seek_head(readers, 0, window, &best, error) || !seek_head(readers, 1, window, &best, error))
        return false;
    *found = best.is_found;
    for (unsigned side = 0; side < 2; side++) {
        bool good = log_reader_restart(&readers[side], error);
        for (size_t i = 0; good && i < best.starts[side]; i++)
            good = log_reader_advance(&readers[side], error);
        if (!good)
            return false;
    }
    return true;
}
