#include "base/host.h"
#include "base/memory.h"
#include "cpu/fast_steps.h"
#include "cpu/translator/workings.h"
#include "cpu/translator/x86.h"

#include <assert.h>
#include <string.h>

#if defined(__x86_64__) && defined(__LP64__) && !defined(__CYGWIN__)
enum { HOST_CAN_RUN_IT = true }; /* The code follows the System V calling convention. */
#else
enum { HOST_CAN_RUN_IT = false };
#endif

/* Costs are in the cycles that translated code must run, in place of the fast core, to make up for them. A program
 * that runs up too much debt, as one in decimal mode or forever writing new code does, goes to the fast core for a
 * rest, and for twice as long each time running. */
enum {
    EXACT_STEP_COST = 40,
    TRANSLATION_COST = 30000,
    DEBT_LIMIT = 6000000,
    FIRST_REST = 100000, /* so that a very short run pays for nothing */
    SHORTEST_REST = 4000000,
    LONGEST_REST = 128000000,
};
enum { HEAT_STEP = 128, MOST_HEAT_STEPS = 16, HEAT_FOR_SOON = 24 };

struct translator *translator_new(struct translator_board board, enum translator_zeal zeal)
{
    assert(board.ram_size <= TRANSLATOR_LARGEST_RAM);
    uint8_t *cache = HOST_CAN_RUN_IT && zeal != TRANSLATE_NEVER ? host_code_new(CACHE_SIZE) : NULL;
    if (!cache)
        return NULL;
    struct translator *translator = memory_new(sizeof *translator);
    translator->board = board;
    translator->cache = cache;
    translator->zeal = zeal;
    translator->rest_left = zeal == TRANSLATE_WHEN_WORTHWHILE ? FIRST_REST : 0;
    if (!writer_start(translator)) {
        translator_free(translator);
        return NULL;
    }
    pages_start(translator);
    return translator;
}

void translator_free(struct translator *translator)
{
    if (!translator)
        return;
    pages_free(translator);
    host_code_free(translator->cache, CACHE_SIZE);
    free(translator->writer);
    free(translator);
}

void translator_note_store(struct translator *translator, const uint8_t *byte)
{
    if (!translator)
        return;
    size_t place = place_in_ram(translator, byte);
    if (place < translator->board.ram_size && (translator->guards[place] & GUARD_BUILT_IN))
        pages_mark_unsteady(translator, place);
}

void translator_note_new_ram(struct translator *translator)
{
    if (translator)
        translator->has_new_ram = true;
}

void translator_note_new_roms(struct translator *translator)
{
    if (translator)
        pages_start(translator);
}

void translator_note_paging(struct translator *translator)
{
    if (translator)
        translator->has_new_paging = true;
}

void translator_note_new_map(struct translator *translator)
{
    if (translator)
        translator->has_new_map = true;
}

void translator_trap_registers(struct translator *translator, unsigned registers, const uint8_t values[256])
{
    if (!translator)
        return;
    translator->trapped_registers = registers;
    translator->has_new_map = true;
    memcpy(translator->trapped_values, values, sizeof translator->trapped_values);
}

void translator_set_ledger(struct translator *translator, struct ledger *ledger)
{
    if (translator)
        translator->ledger = ledger;
}

/* A page that has been translated often must wait longer. */
static unsigned heat_needed(const struct translator *translator, const struct code_page *page)
{
    if (translator->zeal != TRANSLATE_WHEN_WORTHWHILE)
        return translator->zeal == TRANSLATE_SOON ? HEAT_FOR_SOON : 0;
    return HEAT_STEP * MIN(page->translations + 1, MOST_HEAT_STEPS);
}

static const uint8_t *present_entry(const struct translator *translator)
{
    uint16_t pc = translator->board.cpu->pc;
    return translator->mapped[pc >> 8]->entries[pc & 0xff];
}

/* Does all that is due towards there being an entry for pc. */
static void prepare_entry(struct translator *translator)
{
    enum { MOST_FOR_A_PAGE = 2 * X86_SECTION_SIZE };
    uint16_t pc = translator->board.cpu->pc;
    if (translator->cache_used > CACHE_SIZE - MOST_FOR_A_PAGE) {
        pages_start(translator);
        pages_catch_up(translator);
    }
    struct code_page *page = translator->mapped[pc >> 8];
    if (page == &translator->nowhere)
        page = pages_find(translator, pc >> 8);
    if (!page || page_has_considered(translator, page, (uint8_t)pc) || page->heat++ < heat_needed(translator, page))
        return;
    page->heat = 0;
    page->translations++;
    translator->debt += TRANSLATION_COST;
    if (!writer_translate(translator, page))
        translator->rest_left = UINT64_MAX; /* Code beside it may no longer be executable. */
}

/* Code that leaves where it has an entry is near the limit, or wants the exact core, perhaps for a new opcode. */
static void run_translated(struct translator *translator)
{
    const uint8_t *no_entry = translator->nowhere.entries[0], *entry = present_entry(translator);
    do {
        if (entry == no_entry)
            prepare_entry(translator);
        if (translator->rest_left || (entry = present_entry(translator)) == no_entry)
            return;
        routines_run(translator, entry);
    } while (translator->time < -LONGEST_LEAD && (entry = present_entry(translator)) == no_entry);
    if (translator->time < (translator->zeal == TRANSLATE_AT_ONCE ? 0 : -LONGEST_LEAD))
        prepare_entry(translator);
}

static void weigh_up(struct translator *translator, uint64_t cycles)
{
    translator->debt += EXACT_STEP_COST;
    translator->debt -= MIN(translator->debt, cycles);
    translator->since_rest += cycles;
    if (translator->debt < DEBT_LIMIT || translator->zeal != TRANSLATE_WHEN_WORTHWHILE)
        return;
    bool is_again = translator->next_rest && translator->since_rest < 4 * (uint64_t)DEBT_LIMIT;
    uint64_t rest = is_again ? translator->next_rest : SHORTEST_REST;
    translator->rest_left = MAX(translator->rest_left, rest);
    translator->next_rest = MIN(2 * rest, LONGEST_REST);
    translator->debt = translator->since_rest = 0;
}

static uint64_t interpret(const struct translator *translator, uint64_t now, uint64_t limit,
                          struct cpu_store_listener listener)
{
    const struct translator_board *board = &translator->board;
    if (translator->ledger)
        return cpu_run_noting(board->cpu, board->bus, board->map, now, limit, translator->ledger, listener);
    return cpu_run_fast_aloud(board->cpu, board->bus, board->map, now, limit, listener);
}

static uint64_t rest(struct translator *translator, uint64_t now, uint64_t limit)
{
    limit = translator->trapped_registers ? MIN(limit, now + 1) : limit;
    uint64_t reached = interpret(translator, now, limit, (struct cpu_store_listener){0});
    translator->rest_left -= MIN(translator->rest_left, reached - now);
    translator->has_new_ram = true;
    return reached;
}

static void hear_store(void *translator, const uint8_t *byte)
{
    translator_note_store(translator, byte);
}

/* The last cycles before the limit, or a few in decimal mode. */
static uint64_t run_briefly(struct translator *translator, uint64_t now)
{
    return interpret(translator, now, MIN(translator->limit, now + LONGEST_LEAD),
                     (struct cpu_store_listener){hear_store, translator});
}

uint64_t translator_run(struct translator *translator, uint64_t now, uint64_t limit)
{
    const struct cpu *cpu = translator->board.cpu;
    if (translator->rest_left)
        return rest(translator, now, limit);
    if (now >= limit || could_interrupt(cpu, translator->board.bus, cpu->p) || !cpu_next_is_instruction(cpu))
        return now;
    translator->has_new_map |= translator->posts != (translator->ledger != NULL);
    if (translator->has_new_ram | translator->has_new_paging | translator->has_new_map)
        pages_catch_up(translator);
    translator->limit = limit - now > INT64_MAX ? now + INT64_MAX : limit;
    translator->time = (int64_t)(now - translator->limit);
    if (!(cpu->p & FLAG_D))
        run_translated(translator);
    uint64_t reached = translator->limit + (uint64_t)translator->time;
    weigh_up(translator, reached - now);
    bool needs_help = translator->time >= -LONGEST_LEAD || (cpu->p & FLAG_D);
    bool may_have_help = translator->zeal != TRANSLATE_AT_ONCE && !translator->trapped_registers;
    return needs_help && may_have_help ? run_briefly(translator, reached) : reached;
}
