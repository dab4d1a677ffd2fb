/* One machine, however it is run: random programs that hit I/O and take interrupts must leave the same state on the
 * exact core alone, with the fast core, and translated: plainly, in slices with traps, picture and sound, and across
 * saves, loads and rewinds. Each core must also keep the same ledger. */
#include "support/test.h"

#include "av/audio.h"
#include "av/display.h"
#include "av/random_machine.h"
#include "base/hash.h"
#include "base/serialiser.h"
#include "cpu/ledger.h"
#include "machine/probes.h"
#include "machine/state.h"

#include <glib.h>
#include <string.h>

enum { SEEDS = 24, CHECKS = 60, CYCLES_BETWEEN_CHECKS = 9000 };

static unsigned run_exactly(struct machine *machine, uint64_t until)
{
    unsigned interrupts = 0;
    while (machine_cycles(machine) < until)
        interrupts += machine_step(machine).entered == ENTRY_IRQ;
    return interrupts;
}

static void run_to(struct machine *machine, uint64_t until)
{
    while (machine_cycles(machine) < until)
        machine_run(machine, until);
}

static void run_while_meddling(struct machine *machine, uint64_t until, GRand *random)
{
    machine_clear_traps(machine);
    for (unsigned trap = TRAP_EXECUTE; trap <= TRAP_WRITE; trap <<= 1) {
        uint16_t first = random_address(random) & 0xff80;
        machine_add_traps(machine, first, first + 0x7f, trap);
        first = (uint16_t)(below(random, 2) ? below(random, 0x200) : machine_cpu(machine)->pc + below(random, 16));
        if (below(random, 4) == 0)
            machine_add_traps(machine, first, first, trap);
    }
    if (below(random, 16) == 0)
        machine_trap_register(machine, (enum pw_register)below(random, PW_P + 1), (uint16_t)below(random, 256));
    while (machine_cycles(machine) < until) {
        uint64_t slice_end = machine_cycles(machine) + 1 + below(random, 600);
        machine_run(machine, MIN(until, slice_end));
        machine_peek(machine, random_address(random));
        if (below(random, 4) == 0)
            machine_state(machine);
    }
}

static void save_and_load(struct machine *machine)
{
    g_autofree struct machine_state *state = g_memdup2(machine_state(machine), sizeof *state);
    AUTO_BUFFER bytes = {0};
    struct serialiser serialiser = serialiser_saving(&bytes);
    machine_state_serialise(&serialiser, state);
    memset(state, 0, sizeof *state);
    serialiser = serialiser_loading(bytes.data, bytes.size);
    machine_state_serialise(&serialiser, state);
    assert_false(serialiser.failed);
    machine_adopt_state(machine, state);
}

/* What was translated for a future that never comes must not outlive it. */
static void run_ahead_and_rewind(struct machine *machine, struct input input)
{
    g_autofree struct machine_state *state = g_memdup2(machine_state(machine), sizeof *state);
    machine_apply(machine, input);
    run_to(machine, state->now + CYCLES_BETWEEN_CHECKS / 2);
    machine_adopt_state(machine, state);
}

/* The same in any order. */
static uint64_t sum_of_links(const struct ledger *ledger)
{
    uint64_t sum = 0;
    for (const struct ledger_link *link = NULL; (link = ledger_next_link(ledger, link));)
        sum += hash_bytes(link->reached, sizeof link->reached) *
               (((uint64_t)link->from << 20 | link->page << 5 | link->kind << 2 | link->is_named << 1) + 1);
    return sum;
}

static bool ledgers_agree(const struct ledger *one, const struct ledger *other)
{
    for (size_t cell = 0; cell < LEDGER_CELLS; cell++) {
        if (!(one->uses[cell] & PW_USE_OPCODE))
            continue;
        const struct ledger_site *site = &one->sites[cell], *twin = &other->sites[cell];
        bool is_branch = (site->bytes & 0x1f) == 0x10;
        if (site->bytes != twin->bytes || site->runs != twin->runs || (is_branch && site->taken != twin->taken))
            return false;
    }
    return !memcmp(one->ran, other->ran, sizeof one->ran) && !memcmp(one->read, other->read, sizeof one->read) &&
           !memcmp(one->written, other->written, sizeof one->written) &&
           !memcmp(one->uses, other->uses, sizeof one->uses) && sum_of_links(one) == sum_of_links(other);
}

static struct ledger *give_ledger(struct machine *machine)
{
    struct ledger *ledger = ledger_new();
    ledger->weight = 1;
    machine_set_ledger(machine, ledger);
    return ledger;
}

static unsigned check_seed(uint32_t seed)
{
    enum { EXACT, FAST, FAST_MEDDLED, FAST_POSTING, PLAIN, TRANSLATED, POSTING, MEDDLED, RELOADED, WAYS };
    struct machine *machines[WAYS];
    for (int way = 0; way < WAYS; way++) {
        machines[way] = random_machine(seed);
        if (way != PLAIN)
            machine_set_translation(machines[way], way < PLAIN ? TRANSLATE_NEVER : TRANSLATE_SOON);
    }
    struct display *displays[] = {display_new(), display_new()};
    struct ledger *ledgers[] = {give_ledger(machines[EXACT]), give_ledger(machines[FAST_POSTING]),
                                give_ledger(machines[POSTING])};
    struct audio *audio = audio_new(48000, NULL);
    machine_set_display(machines[FAST_MEDDLED], displays[0]);
    machine_set_display(machines[MEDDLED], displays[1]);
    machine_set_audio(machines[MEDDLED], audio);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    unsigned interrupts = 0;
    for (uint64_t until = CYCLES_BETWEEN_CHECKS; until <= CHECKS * CYCLES_BETWEEN_CHECKS;
         until += CYCLES_BETWEEN_CHECKS) {
        interrupts += run_exactly(machines[EXACT], until);
        run_while_meddling(machines[FAST_MEDDLED], until, random);
        run_while_meddling(machines[MEDDLED], until, random);
        if (seed % 3 == 0)
            run_while_meddling(machines[POSTING], until, random);
        for (int way = FAST; way < WAYS; way++)
            run_to(machines[way], until);
        save_and_load(machines[RELOADED]);
        run_ahead_and_rewind(machines[RELOADED], random_input(random, below(random, 2) * 5, seed_has_loops(seed)));
        uint64_t hash = machine_hash(machines[EXACT]);
        for (int way = FAST; way < WAYS; way++)
            if (machine_hash(machines[way]) != hash)
                fail_msg("seed %u: way %d differs by cycle %u", seed, way, (unsigned)until);
        for (unsigned which = 0; which < 8; which++) {
            struct input input = random_input(random, which, seed_has_loops(seed));
            for (int way = 0; way < WAYS; way++)
                machine_apply(machines[way], input);
        }
    }
    if (!ledgers_agree(ledgers[0], ledgers[1]) || !ledgers_agree(ledgers[0], ledgers[2]))
        fail_msg("seed %u: the ledgers differ", seed);
    for (int way = 0; way < WAYS; way++)
        machine_free(machines[way]);
    for (size_t i = 0; i < G_N_ELEMENTS(ledgers); i++)
        ledger_free(ledgers[i]);
    display_free(displays[0]);
    display_free(displays[1]);
    audio_free(audio);
    return interrupts;
}

TEST(the_state_does_not_depend_on_how_the_machine_is_run)
{
    const char *more = g_getenv("PITWALL_SEEDS");
    uint32_t seeds = more ? (uint32_t)g_ascii_strtoull(more, NULL, 10) : SEEDS;
    const char *from = g_getenv("PITWALL_FIRST_SEED");
    uint32_t first = from ? (uint32_t)g_ascii_strtoull(from, NULL, 10) : 0;
    unsigned interrupts = 0;
    for (uint32_t seed = first; seed < first + seeds; seed++)
        interrupts += check_seed(seed);
    assert_true(interrupts > 100 * seeds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_state_does_not_depend_on_how_the_machine_is_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
