/* Commands that tell code from data, say who uses each, and turn them into source. */
#include "debug/coverage.h"
#include "debug/export.h"
#include "monitor/monitor_parts.h"

enum { USE_RUN = PW_USE_OPCODE | PW_USE_OPERAND };

static bool needs_coverage(struct call *call)
{
    return coverage_exists(call->debugger) ||
           error_set(call->error, PW_ERROR_USAGE, "there is no coverage; give `coverage start`, then run");
}

static bool args_held_range(struct call *call, struct place *place)
{
    return args_range(call, place, NULL) && args_bank(call, place, false) &&
           space_holds(call->machine, place->space, place->first, place->last - place->first + 1U, call->error);
}

/* By address; zeros outside the space. Release it with free. */
static uint8_t *read_uses(const struct call *call, enum memory_space space)
{
    uint8_t *uses = memory_new(ADDRESS_COUNT);
    for (unsigned first = 0, room; first < ADDRESS_COUNT; first += MAX(room, 1))
        if ((room = space_room(call->machine, space, (uint16_t)first)))
            coverage_read(call->debugger, space, (uint16_t)first, uses + first, room);
    return uses;
}

static void print_reference(const struct call *call, const struct pw_reference *reference, bool with_range)
{
    static const char *const verbs[] = {"called by", "jumped to by", "read by", "written by", "modified by"};
    enum memory_space space = (enum memory_space)reference->space;
    AUTO_BUFFER maker = {0};
    append_code_place(&maker, call->monitor, space, reference->pc);
    AUTO_BUFFER line = {0};
    buffer_printf(&line, "%-13s%-34s  ", verbs[reference->kind], buffer_text(&maker));
    append_instruction_text(&line, call->monitor, space, reference->pc);
    if (with_range)
        buffer_printf(&line, reference->first == reference->last ? "  ; &%04X" : "  ; &%04X..&%04X", reference->first,
                      reference->last);
    monitor_print(call->monitor, "%s", buffer_text(&line));
}

static bool run_xref(struct call *call)
{
    struct place place = {0};
    if (!args_held_range(call, &place) || !args_end(call) || !needs_coverage(call))
        return false;
    AUTO_ARRAY struct pw_reference *references =
        coverage_references(call->debugger, place.space, place.first, place.last);
    for (size_t i = 0; i < arrlenu(references); i++)
        print_reference(call, &references[i], place.last > place.first);
    if (!references)
        monitor_notice(call->monitor, "No instruction has reached that since `coverage start`");
    if (coverage_is_full(call->debugger))
        monitor_notice(call->monitor, "There may be more: the table of references is full");
    return true;
}

/* The report */

static void print_modified(const struct call *call, enum memory_space space, const uint8_t *uses)
{
    for (unsigned first = 0, last; first < ADDRESS_COUNT; first = last + 1) {
        for (last = first; last < UINT16_MAX && uses[last] & uses[last + 1] & PW_USE_MODIFIED;)
            last++;
        if (!(uses[first] & PW_USE_MODIFIED))
            continue;
        AUTO_BUFFER place = {0};
        append_code_place(&place, call->monitor, space, (uint16_t)first);
        AUTO_BUFFER line = {0};
        buffer_printf(&line, "  %-34s %2u byte%s", buffer_text(&place), last - first + 1, last > first ? "s" : " ");
        AUTO_ARRAY struct pw_reference *references =
            coverage_references(call->debugger, space, (uint16_t)first, (uint16_t)last);
        for (size_t i = 0, writers = 0; i < arrlenu(references) && writers <= 3; i++) {
            AUTO_FREE char *writer =
                symbols_describe(call->symbols, (enum memory_space)references[i].space, references[i].pc);
            if (references[i].kind >= PW_REFERENCE_WRITE && ++writers)
                buffer_printf(&line, "%s%s", writers == 1 ? "  by " : ", ", writers > 3 ? "..." : writer);
        }
        monitor_print(call->monitor, "%s", buffer_text(&line));
    }
}

static void print_totals(const struct call *call)
{
    uint8_t *modified[SPACE_COUNT] = {0};
    monitor_print(call->monitor, "%-8s %8s %8s %8s %8s %8s", "bytes", "opcode", "operand", "read", "written",
                  "modified");
    bool is_any_modified = false;
    for (enum memory_space space = SPACE_MAIN; space < SPACE_COUNT; space++) {
        AUTO_FREE uint8_t *uses = read_uses(call, space);
        unsigned counts[5] = {0}, all = 0;
        for (unsigned at = 0; at < ADDRESS_COUNT; all |= uses[at++])
            for (unsigned bit = 0; uses[at] >> bit && (at < IO_FIRST || at > IO_LAST); bit++)
                counts[bit] += uses[at] >> bit & 1;
        if (all)
            monitor_print(call->monitor, "%-8s %8u %8u %8u %8u %8u", memory_space_name(space), counts[0], counts[1],
                          counts[2], counts[3], counts[4]);
        modified[space] = all & PW_USE_MODIFIED ? memory_take(&uses) : NULL;
        is_any_modified = is_any_modified || modified[space];
    }
    if (is_any_modified)
        monitor_print(call->monitor, "\nSelf-modifying code:");
    for (enum memory_space space = SPACE_MAIN; space < SPACE_COUNT; free(modified[space++]))
        if (modified[space])
            print_modified(call, space, modified[space]);
}

static void print_stretches(const struct call *call, struct place place)
{
    AUTO_FREE uint8_t *uses = read_uses(call, place.space);
    for (unsigned at = place.first; at <= place.last; at++)
        uses[at] |= uses[at] & USE_RUN ? USE_RUN : 0;
    for (unsigned first = place.first, last; first <= place.last; first = last + 1) {
        for (last = first; last < place.last && uses[last + 1] == uses[first];)
            last++;
        unsigned use = uses[first];
        AUTO_FREE char *name =
            symbols_label(call->symbols, place.space, (uint16_t)first, use & USE_RUN ? REACH_ROUTINE : REACH_EXACT);
        AUTO_FREE char *words = text_format("%s%s%s%s", use & USE_RUN ? "run " : "", use & PW_USE_READ ? "read " : "",
                                            use & PW_USE_MODIFIED  ? "modified"
                                            : use & PW_USE_WRITTEN ? "written"
                                                                   : "",
                                            use ? "" : "unused");
        AUTO_FREE char *line = text_format("&%04X..&%04X  %-18s%s", first, last, words, name ? name : "");
        monitor_print(call->monitor, "%s", text_trim(line));
    }
}

static bool report_coverage(struct call *call)
{
    struct place place = {0};
    bool has_range = args_remain(call);
    if ((has_range && !args_held_range(call, &place)) || !args_end(call))
        return false;
    if (has_range)
        print_stretches(call, place);
    else
        print_totals(call);
    return true;
}

static bool write_lcov(struct call *call)
{
    AUTO_FREE char *path = args_last_word(call);
    AUTO_BUFFER text = {0};
    return path && coverage_write_lcov(call->debugger, &text, call->error) &&
           host_write_file(call->emulator->files, path, buffer_bytes(&text), call->error);
}

static bool run_coverage(struct call *call)
{
    enum { START, STOP, REPORT, LCOV };
    unsigned word;
    if (!args_choice(call, (const char *[]){"start", "stop", "report", "lcov", NULL}, &word) ||
        (word <= STOP && !args_end(call)) || (word != START && !needs_coverage(call)))
        return false;
    if (word > STOP)
        return word == REPORT ? report_coverage(call) : write_lcov(call);
    (word == START ? coverage_start : coverage_stop)(call->debugger);
    return true;
}

static bool run_export(struct call *call)
{
    struct place place = {0};
    AUTO_FREE char *path = args_range(call, &place, NULL) && args_bank(call, &place, false) ? args_word(call) : NULL;
    unsigned syntax = PW_BEEBASM;
    if (!path || !args_bank(call, &place, false) ||
        (args_remain(call) && !args_choice(call, (const char *[]){"beebasm", "ca65", NULL}, &syntax)) ||
        !args_bank(call, &place, false) || !args_end(call) ||
        !space_holds(call->machine, place.space, place.first, place.last - place.first + 1U, call->error))
        return false;
    AUTO_BUFFER source = {0};
    struct export_totals totals =
        export_source(call->debugger, (struct export_plan){place.space, place.first, place.last, syntax}, &source);
    if (!host_write_file(call->emulator->files, path, buffer_bytes(&source), call->error))
        return false;
    monitor_notice(call->monitor, "%s: %u bytes of code, of which %u were seen to run, and %u of data", path,
                   totals.code, totals.code - totals.not_run, totals.data);
    return true;
}

static const struct command commands[] = {
    {"coverage", NULL, "start|stop|report [ADDR..LAST] [bank N]|lcov FILE",
     "note each byte that is run, read or written",
     "`report` gives totals for each bank and lists self-modifying code; with a range, it says how each stretch\n"
     "was used. `lcov` writes how often each source line was run. `xref` and `export` use what has been noted.\n"
     "  coverage start\n"
     "  run 60s\n"
     "  coverage report &4A00..&4BFF\n",
     .run = run_coverage},
    {"xref", NULL, "ADDR[..LAST] [bank N]", "list who has called, read and written an address",
     "It needs `coverage start` first. Accesses through pointers and indexes count too.\n"
     "  xref tyreSqueal\n"
     "  xref &FE20..&FE21\n",
     .run = run_xref},
    {"export", NULL, "ADDR..LAST [bank N] FILE [beebasm|ca65]", "write source that assembles to those bytes",
     "It has your names and comments. With coverage, code is told from data by what was run.\n"
     "  export &0B00..&7FFF revs.asm\n"
     "  export Multiply..Multiply+40 multiply.s ca65\n",
     .run = run_export},
};

const struct command_table coverage_commands = {"Taking code apart", commands, COUNT_OF(commands)};
