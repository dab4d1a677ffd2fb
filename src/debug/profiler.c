#include "debug/profiler.h"

#include "debug/backtrace.h"
#include "debug/debugger_parts.h"
#include "symbols/symbols.h"

#include <inttypes.h>
#include <string.h>

enum { OPCODE_JMP_INDIRECT = 0x6c, OPCODE_JMP_INDEXED = 0x7c };
enum { DEPTH_LIMIT = 2 * BACKTRACE_LIMIT + 1, ABOVE_THE_STACK = 0x100 };

/* The kind is ENTRY_NONE for code that no call led to. Interrupts have no address, so each kind is one routine. */
struct routine {
    uint8_t kind, bank;
    uint16_t address;
};

struct path {
    const struct path *caller;
    struct routine routine;
    uint64_t calls, cycles;
    uint64_t key, number; /* the key is of its caller's number and its routine */
    UT_hash_handle hh;
};

struct level {
    struct path *path;
    unsigned slot;
    bool through_vector; /* it shares the return address of the level outside it */
};

struct profiler {
    struct debugger *debugger; /* NULL once stopped */
    const struct machine *machine;
    const struct symbols *symbols;
    struct path *paths; /* a table, oldest first */
    struct level levels[DEPTH_LIMIT];
    unsigned innermost;
    /* As the last step left them, to notice what happens between steps. */
    uint64_t cycle;
    uint8_t s;
};

static unsigned routine_key(struct routine routine)
{
    return (unsigned)routine.kind << 24 | (unsigned)routine.bank << 16 | routine.address;
}

static struct path *path_to(struct profiler *profiler, const struct path *caller, struct routine routine)
{
    uint64_t key = (caller ? caller->number << 32 : 0) | routine_key(routine), count = HASH_COUNT(profiler->paths);
    struct path *path;
    HASH_FIND(hh, profiler->paths, &key, sizeof key, path);
    if (!path && count < PROFILER_PATH_LIMIT) {
        path = memory_copy(&(struct path){caller, routine, .key = key, .number = count + 1}, sizeof *path);
        HASH_ADD(hh, profiler->paths, key, sizeof key, path);
    }
    return path;
}

static bool is_sideways(uint16_t address)
{
    return address >= SIDEWAYS_FIRST && address <= SIDEWAYS_LAST;
}

/* An interrupt starts a tree of its own, so that a routine's total does not depend on when interrupts fell. */
static void enter(struct profiler *profiler, struct level level, enum cpu_entry kind, uint16_t address, bool counts)
{
    struct path *outer = profiler->levels[profiler->innermost].path;
    struct routine routine = {.kind = (uint8_t)kind};
    if (kind == ENTRY_JSR) {
        routine.address = address;
        routine.bank = is_sideways(address) ? (uint8_t)machine_sideways_slot(profiler->machine) : 0;
    }
    struct path *path = path_to(profiler, kind == ENTRY_JSR ? outer : NULL, routine);
    if (path)
        path->calls += counts;
    level.path = path ? path : outer;
    profiler->levels[++profiler->innermost] = level;
}

/* Makes the levels those of the CPU's frames above a stack pointer. */
static void follow_stack(struct profiler *profiler, uint8_t s, bool counts)
{
    const struct cpu *cpu = machine_cpu(profiler->machine);
    while (profiler->innermost > 0 && profiler->levels[profiler->innermost].slot < s + 2U)
        profiler->innermost--;
    for (unsigned slot = profiler->levels[profiler->innermost].slot; slot-- > s + 2U;)
        if (cpu->entries[slot] != ENTRY_NONE)
            enter(profiler, (struct level){.slot = slot}, cpu->entries[slot], cpu->frames[slot].target, counts);
}

/* Handlers and the operating system's routines are reached by a jump through a vector, not by a call. */
static void follow_vector(struct profiler *profiler, const struct step *step)
{
    const struct cpu *cpu = machine_cpu(profiler->machine);
    bool is_jump =
        step->bytes[0] == OPCODE_JMP_INDIRECT || (step->bytes[0] == OPCODE_JMP_INDEXED && cpu->type == CPU_65C12);
    unsigned offset;
    if (!is_jump || !symbols_at(profiler->symbols, SPACE_CPU, cpu->pc, REACH_EXACT, &offset))
        return;
    struct level level = profiler->levels[profiler->innermost];
    profiler->innermost -= level.through_vector;
    level.through_vector = true;
    enter(profiler, level, ENTRY_JSR, cpu->pc, true);
}

static void observe(void *context, const struct step *step)
{
    struct profiler *profiler = context;
    /* Between steps there may have been a `call`, or a journey in time. */
    bool is_continuous = step->cycle == profiler->cycle;
    if (!is_continuous)
        profiler->innermost = 0;
    if (!is_continuous || step->s != profiler->s)
        follow_stack(profiler, step->s, is_continuous);

    struct path *before = profiler->levels[profiler->innermost].path;
    profiler->cycle = machine_cycles(profiler->machine);
    profiler->s = machine_cpu(profiler->machine)->s;
    if (profiler->s != step->s)
        follow_stack(profiler, profiler->s, step->entered != ENTRY_NONE);
    if (step->is_instruction)
        follow_vector(profiler, step);
    struct path *owner = step->is_instruction ? before : profiler->levels[profiler->innermost].path;
    owner->cycles += profiler->cycle - step->cycle;
}

void profiler_start(struct debugger *debugger)
{
    profiler_free(debugger->profiler);
    const struct machine *machine = debugger_machine(debugger);
    struct profiler *profiler = memory_new(sizeof(struct profiler));
    profiler->debugger = debugger;
    profiler->machine = machine;
    profiler->symbols = debugger_symbols(debugger);
    profiler->levels[0] = (struct level){path_to(profiler, NULL, (struct routine){0}), ABOVE_THE_STACK, false};
    profiler->cycle = machine_cycles(machine);
    profiler->s = machine_cpu(machine)->s;
    follow_stack(profiler, profiler->s, false);
    debugger_add_observer(debugger, observe, profiler);
    debugger->profiler = profiler;
}

static void stop(struct profiler *profiler)
{
    if (profiler && profiler->debugger)
        debugger_remove_observer(memory_take(&profiler->debugger), profiler);
}

void profiler_stop(struct debugger *debugger)
{
    stop(debugger->profiler);
}

bool profiler_is_on(const struct debugger *debugger)
{
    return debugger->profiler && debugger->profiler->debugger;
}

const struct profiler *debugger_profiler(const struct debugger *debugger)
{
    return debugger->profiler;
}

void profiler_free(struct profiler *profiler)
{
    if (!profiler)
        return;
    stop(profiler);
    struct path *next = profiler->paths;
    HASH_CLEAR(hh, profiler->paths);
    for (struct path *path; (path = next); free(path))
        next = path->hh.next;
    free(profiler);
}

static enum memory_space space_of(struct routine routine)
{
    return is_sideways(routine.address) ? SPACE_BANK + routine.bank : SPACE_CPU;
}

static void append_name(const struct profiler *profiler, struct routine routine, struct buffer *out)
{
    unsigned offset;
    const char *name = symbols_at(profiler->symbols, space_of(routine), routine.address, REACH_EXACT, &offset);
    if (routine.kind != ENTRY_JSR)
        buffer_printf(out, "[%s]", routine.kind == ENTRY_NONE ? "top" : backtrace_entry_name(routine.kind));
    else if (name)
        buffer_append_text(out, name);
    else if (is_sideways(routine.address))
        buffer_printf(out, "%u:&%04X", routine.bank, routine.address);
    else
        buffer_printf(out, "&%04X", routine.address);
}

struct row {
    struct routine routine;
    uint64_t calls, self, total;
    const struct path *last_counted; /* a routine that recurses counts once in each path */
    unsigned key;
    UT_hash_handle hh;
};

static struct row *row_for(struct row **rows, struct routine routine)
{
    unsigned key = routine_key(routine);
    struct row *row;
    HASH_FIND(hh, *rows, &key, sizeof key, row);
    if (!row) {
        row = memory_copy(&(struct row){routine, .key = key}, sizeof *row);
        HASH_ADD(hh, *rows, key, sizeof key, row);
    }
    return row;
}

static uint64_t add_up(const struct profiler *profiler, struct row **rows)
{
    uint64_t cycles = 0;
    for (const struct path *path = profiler->paths; path; path = path->hh.next) {
        if (path->cycles == 0 && path->calls == 0)
            continue;
        cycles += path->cycles;
        row_for(rows, path->routine)->calls += path->calls;
        row_for(rows, path->routine)->self += path->cycles;
        for (const struct path *outer = path; outer; outer = outer->caller) {
            struct row *row = row_for(rows, outer->routine);
            row->total += row->last_counted == path ? 0 : path->cycles;
            row->last_counted = path;
        }
    }
    return cycles;
}

static int busiest_first(const void *a, const void *b)
{
    const struct row *one = a;
    const struct row *other = b;
    if (one->self != other->self)
        return one->self > other->self ? -1 : 1;
    return routine_key(one->routine) < routine_key(other->routine) ? -1 : 1;
}

void profiler_report(const struct profiler *profiler, size_t most_rows, struct buffer *out)
{
    struct row *rows = NULL;
    uint64_t cycles = add_up(profiler, &rows);
    double percent = 100.0 / (double)MAX(cycles, 1);
    HASH_SORT(rows, busiest_first);
    buffer_printf(out, "%10s %12s %6s %12s %6s  routine\n", "calls", "self", "%", "total", "%");
    for (const struct row *row = rows; row && most_rows > 0; row = row->hh.next, most_rows--) {
        buffer_printf(out, "%10" PRIu64 " %12" PRIu64 " %6.1f %12" PRIu64 " %6.1f  ", row->calls, row->self,
                      (double)row->self * percent, row->total, (double)row->total * percent);
        append_name(profiler, row->routine, out);
        buffer_append_byte(out, '\n');
    }
    buffer_printf(out, "%" PRIu64 " cycles in all\n", cycles);
    struct row *next = rows;
    HASH_CLEAR(hh, rows);
    for (struct row *row; (row = next); free(row))
        next = row->hh.next;
}

static void append_path(const struct profiler *profiler, const struct path *path, struct buffer *out)
{
    if (path->caller) {
        append_path(profiler, path->caller, out);
        buffer_append_byte(out, ';');
    }
    append_name(profiler, path->routine, out);
}

void profiler_collapsed_stacks(const struct profiler *profiler, struct buffer *out)
{
    for (const struct path *path = profiler->paths; path; path = path->hh.next) {
        if (path->cycles == 0)
            continue;
        append_path(profiler, path, out);
        buffer_printf(out, " %" PRIu64 "\n", path->cycles);
    }
}

/* The tree */

struct branch {
    const struct path *path;
    size_t caller; /* its number, or 0 */
    uint64_t total;
};

struct tree {
    const struct profiler *profiler;
    struct branch *branches; /* by caller, and then the busiest first */
    size_t *first_callees;   /* in those, by the caller's number */
    struct pw_call_node *nodes;
    struct buffer names;
};

static int by_caller(const void *a, const void *b)
{
    const struct branch *one = a, *other = b;
    if (one->caller != other->caller)
        return one->caller < other->caller ? -1 : 1;
    if (one->total != other->total)
        return one->total > other->total ? -1 : 1;
    return one->path->number < other->path->number ? -1 : 1;
}

static void add_callees(struct tree *tree, size_t caller, unsigned depth, uint64_t start)
{
    for (size_t i = tree->first_callees[caller]; i < arrlenu(tree->branches) && tree->branches[i].caller == caller;
         start += tree->branches[i++].total) {
        const struct path *path = tree->branches[i].path;
        struct routine routine = path->routine;
        if (!tree->branches[i].total && !path->calls)
            continue;
        enum pw_space space = (enum pw_space)space_of(routine);
        arrput(tree->nodes, ((struct pw_call_node){NULL, routine.kind == ENTRY_JSR, space, routine.address, depth,
                                                   path->calls, path->cycles, tree->branches[i].total, start}));
        append_name(tree->profiler, routine, &tree->names);
        buffer_append_byte(&tree->names, 0);
        add_callees(tree, (size_t)path->number, depth + 1, start);
    }
}

struct pw_call_node *profiler_call_tree(const struct profiler *profiler, size_t *count)
{
    AUTO_ARRAY struct branch *branches = NULL;
    for (const struct path *path = profiler->paths; path; path = path->hh.next)
        arrput(branches, ((struct branch){path, path->caller ? (size_t)path->caller->number : 0, path->cycles}));
    /* A path's number is its place, from 1, and its caller comes before it. */
    for (size_t i = arrlenu(branches); i--;)
        if (branches[i].caller)
            branches[branches[i].caller - 1].total += branches[i].total;
    if (branches)
        qsort(branches, arrlenu(branches), sizeof *branches, by_caller);
    AUTO_FREE size_t *first_callees = memory_new((arrlenu(branches) + 1) * sizeof *first_callees);
    for (size_t i = arrlenu(branches); i--;)
        first_callees[branches[i].caller] = i;

    struct tree tree = {profiler, branches, .first_callees = first_callees};
    add_callees(&tree, 0, 0, 0);
    *count = arrlenu(tree.nodes);
    struct pw_call_node *nodes = memory_new(*count * sizeof *nodes + tree.names.size + 1);
    const char *name = memcpy(nodes + *count, buffer_text(&tree.names), tree.names.size);
    for (size_t i = 0; i < *count; name += strlen(name) + 1, i++) {
        nodes[i] = tree.nodes[i];
        nodes[i].name = name;
    }
    arrfree(tree.nodes);
    buffer_free(&tree.names);
    return nodes;
}
