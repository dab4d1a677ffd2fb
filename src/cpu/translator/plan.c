/* Only instructions that have been seen to run are planned, so data is never taken for code. */
#include "cpu/translator/writer.h"

#include <string.h>

static bool is_steady(const struct writer *writer, size_t low)
{
    const struct translator *translator = writer->translator;
    size_t place = place_in_ram(translator, writer->page->bytes + low);
    return place >= translator->board.ram_size || (low < PAGE_BYTES && !translator->unsteady[place]);
}

static uint8_t least_cycles(const struct operation *operation, enum address_mode mode)
{
    static const uint8_t to_read[] = {
        [MODE_IMMEDIATE] = 2,  [MODE_ZERO_PAGE] = 3,  [MODE_ZERO_PAGE_X] = 4, [MODE_ZERO_PAGE_Y] = 4,
        [MODE_INDIRECT_X] = 6, [MODE_INDIRECT_Y] = 5, [MODE_ABSOLUTE] = 4,    [MODE_ZERO_PAGE_INDIRECT] = 5,
        [MODE_ABSOLUTE_X] = 4, [MODE_ABSOLUTE_Y] = 4};
    if (operation->use == USE_NONE)
        return operation->cycles;
    if (mode == MODE_ACCUMULATOR)
        return 2;
    return (uint8_t)(to_read[mode] + (operation->use != USE_READ && mode_may_carry(mode)) +
                     (operation->use == USE_MODIFY ? 2 : 0));
}

static bool is_trusted(const struct translator *translator, const struct step *step)
{
    static const uint8_t hazards[] = {[USE_READ] = TRAP_READ,
                                      [USE_WRITE] = TRAP_WRITE | PAGE_DISPLAYED,
                                      [USE_MODIFY] = TRAP_READ | TRAP_WRITE | PAGE_DISPLAYED};
    unsigned hazard = hazards[step->operation->use];
    size_t first = step->operand, last = first + PAGE_BYTES - 1;
    bool is_named = step->operand_is_steady && (step->mode == MODE_ZERO_PAGE || step->mode == MODE_ABSOLUTE);
    if (is_named)
        return first < translator->board.fixed_end &&
               !(((translator->flags_seen[first >> 8] & PAGE_DISPLAYED) | translator->traps_seen[first]) & hazard);
    if (step->mode >= MODE_ZERO_PAGE && step->mode <= MODE_ZERO_PAGE_Y)
        return !(translator->flags_seen[0] & hazard);
    if (step->operand_is_steady && (step->mode == MODE_ABSOLUTE_X || step->mode == MODE_ABSOLUTE_Y))
        return last < translator->board.fixed_end &&
               !((translator->flags_seen[first >> 8] | translator->flags_seen[last >> 8]) & hazard);
    return step->mode <= MODE_IMMEDIATE;
}

/* False if that version is not to be translated. */
static bool decode(const struct writer *writer, size_t low, unsigned version, struct step *step)
{
    const struct translator *translator = writer->translator;
    const struct code_page *page = writer->page;
    const uint8_t *flags = translator->board.map->flags;
    uint8_t opcode = page->sightings[low].opcodes[version];
    const struct operation *operation = writer->operations[opcode];
    bool may_run_off = low >= PAGE_BYTES - 2 && (flags[page->number] & PAGE_LAST);
    bool may_push_over_itself = opcode == OPCODE_JSR && page->number <= STACK_PAGE >> 8;
    if (!operation || may_run_off || may_push_over_itself || (is_steady(writer, low) && opcode != page->bytes[low]))
        return false;
    enum address_mode mode = opcode_row(translator->board.cpu->type, opcode)->mode;
    unsigned length = mode_length(mode);
    uint16_t pc = (uint16_t)(page->number << 8 | low);
    *step = (struct step){.operation = operation,
                          .mode = mode,
                          .pc = pc,
                          .next = (uint16_t)(pc + length),
                          .opcode = opcode,
                          .opcode_is_steady = is_steady(writer, low),
                          .operand_is_steady = true,
                          .cycles = least_cycles(operation, mode)};
    for (unsigned i = 1; i < length; i++) {
        step->operand |= (uint16_t)(page->bytes[low + i] << 8 * (i - 1));
        step->operand_is_steady &= is_steady(writer, low + i);
    }
    step->is_trusted = is_trusted(translator, step);
    step->is_io = mode == MODE_ABSOLUTE && step->operand_is_steady && (flags[step->operand >> 8] & PAGE_IO) &&
                  (operation->use == USE_READ || operation->use == USE_WRITE);
    return true;
}

/* A store that names its byte has no guard, so no translation may have that byte built in. Returns whether any in this
 * page was new, since it may be the opcode of another store, which can now be planned. */
static bool mark_named_stores(struct writer *writer)
{
    struct step step;
    bool has_marked = false;
    for (size_t low = 0; low < PAGE_BYTES; low++) {
        for (unsigned version = 0; version < writer->page->sightings[low].count; version++) {
            if (!decode(writer, low, version, &step) || step.operation->use < USE_WRITE || step.mode != MODE_ABSOLUTE ||
                !step.is_trusted || writer->translator->unsteady[step.operand])
                continue;
            pages_mark_unsteady(writer->translator, step.operand);
            has_marked |= step.operand >> 8 == writer->page->number;
        }
    }
    return has_marked;
}

/* The first is the quickest to run. One that goes away is most often an RTS, put in to cut a routine short. */
static bool is_likelier(const struct writer *writer, const struct step *step, const struct step *other)
{
    bool goes_away = step->operation->flow == FLOW_AWAY, other_goes_away = other->operation->flow == FLOW_AWAY;
    return goes_away != other_goes_away ? other_goes_away : step->opcode == writer->page->bytes[step->pc & 0xff];
}

/* The likeliest comes first. Returns how many there are. */
static unsigned decode_versions(const struct writer *writer, size_t low, struct step versions[VERSIONS])
{
    unsigned count = 0;
    for (unsigned version = 0; version < writer->page->sightings[low].count; version++) {
        struct step step;
        if (!decode(writer, low, version, &step))
            continue;
        bool goes_first = count && is_likelier(writer, &step, &versions[0]);
        versions[count++] = goes_first ? versions[0] : step;
        if (goes_first)
            versions[0] = step;
    }
    return count;
}

static struct step *add_step(struct writer *writer, const struct step *step)
{
    struct step *added = &writer->steps[writer->step_count++];
    *added = *step;
    added->entry = x86_new_label(&writer->x86);
    return added;
}

/* Follows the code from `low` for as long as it runs on into instructions that are not yet planned. */
static void add_run(struct writer *writer, size_t low)
{
    struct step versions[VERSIONS], *last = NULL;
    while (low < PAGE_BYTES && !writer->entries[low] && decode_versions(writer, low, versions)) {
        struct step *step = add_step(writer, &versions[0]);
        writer->entries[low] = step->entry;
        step->is_head = !last || last->is_io;
        if (last)
            last->runs_on = true;
        if (step->operation->flow == FLOW_AWAY)
            return;
        last = step;
        low += mode_length(step->mode);
    }
}

static void add_other_versions(struct writer *writer)
{
    for (size_t i = 0, count = writer->step_count; i < count; i++) {
        struct step versions[VERSIONS], *step = &writer->steps[i];
        unsigned version_count = step->opcode_is_steady ? 1 : decode_versions(writer, step->pc & 0xff, versions);
        for (unsigned version = 1; version < version_count; version++) {
            struct step *other = add_step(writer, &versions[version]);
            other->is_head = true;
            step->other_version = other->entry;
            step = other;
        }
    }
}

static void guard_what_is_built_in(struct writer *writer)
{
    struct translator *translator = writer->translator;
    size_t place = place_in_ram(translator, writer->page->bytes);
    if (place >= translator->board.ram_size)
        return;
    for (const struct step *step = writer->steps; step < writer->steps + writer->step_count; step++) {
        size_t low = step->pc & 0xff;
        for (size_t i = 0; i < (step->operand_is_steady ? mode_length(step->mode) : 1); i++)
            if (is_steady(writer, low + i))
                translator->guards[place + low + i] |= GUARD_BUILT_IN;
    }
}

void plan_page(struct writer *writer)
{
    struct code_page *page = writer->page;
    while (mark_named_stores(writer))
        continue;
    writer->step_count = 0;
    memset(writer->entries, 0, sizeof writer->entries);
    for (size_t low = 0; low < PAGE_BYTES; low++) {
        add_run(writer, low);
        struct sighting *sighting = &page->sightings[low];
        bool is_stale = is_steady(writer, low) && sighting->opcodes[0] != page->bytes[low];
        sighting->count = is_stale ? 0 : sighting->count;
        sighting->considered = (uint8_t)((1U << sighting->count) - 1);
    }
    add_other_versions(writer);
    flow_plan(writer);
    guard_what_is_built_in(writer);
    memcpy(page->source, page->bytes, PAGE_BYTES);
}
