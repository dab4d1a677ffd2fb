#include "av/random_machine.h"

#include "cpu/opcodes.h"
#include "machine/keys.h"
#include "machine/state.h"
#include "support/test.h"

#include <string.h>

enum { HANDLER = 0xff00, CODE_SIZE = 0x3000, INTERRUPT_COUNT = 0x40 };

uint16_t random_address(GRand *random)
{
    static const uint16_t bases[] = {0xfe40, 0xfe60, 0xfe40, 0xfe60, 0xfe00, 0xfe10,
                                     0xfe20, 0xfe30, 0xfe80, 0xfec0, 0xfdf0};
    return (uint16_t)(below(random, 4) ? below(random, 0x10000)
                                       : bases[below(random, G_N_ELEMENTS(bases))] + below(random, 16));
}

/* Mostly straight on, with short branches forwards, so that a program gets somewhere. */
static void write_program(GRand *random, enum cpu_type type, uint8_t *code, uint16_t origin)
{
    size_t at = 0;
    while (at < CODE_SIZE - 6) {
        uint8_t opcode = (uint8_t)below(random, 256);
        const struct opcode *row = opcode_row(type, opcode);
        bool wanders = row->mnemonic[0] == 'J' || strncmp(row->mnemonic, "RT", 2) == 0;
        if (wanders && below(random, 40))
            continue;
        uint16_t operand = row->mode == MODE_RELATIVE ? 0 : random_address(random);
        memcpy(code + at, (uint8_t[]){opcode, (uint8_t)operand, (uint8_t)(operand >> 8)}, 3);
        at += mode_length(row->mode);
    }
    memcpy(code + at, (uint8_t[]){0x4c, (uint8_t)origin, (uint8_t)(origin >> 8)}, 3);
}

/* Short loops and calls that rewrite each other, over a few pages of each kind of RAM, so that they are translated. */

enum { LOOPS_SIZE = 0x280, LOOPS_PLACES = 3 };
static const uint16_t loops_origins[LOOPS_PLACES] = {0x0080, 0x2ec0, 0x8e80};

static uint16_t address_for_loops(GRand *random, uint16_t origin, unsigned rewrites_in_32)
{
    if (below(random, 32) < rewrites_in_32)
        return (uint16_t)((below(random, 4) ? origin : loops_origins[below(random, LOOPS_PLACES)]) +
                          below(random, LOOPS_SIZE));
    return (uint16_t)(below(random, 6) ? 0x4000 + below(random, 0x4100) : random_address(random));
}

static bool suits_loops(GRand *random, const struct opcode *row)
{
    bool is_disruptive = strstr("BRK JAM RTI RTS SED PLP TXS", row->mnemonic) || row->mode >= MODE_INDIRECT;
    bool is_documented = row->common || strstr("STZ BRA PHX PHY PLX PLY INC DEC LDA STA ADC BIT", row->mnemonic);
    return below(random, is_disruptive ? 6 : 1) == 0 && below(random, is_documented ? 1 : 12) == 0;
}

/* A loop that polls a device or the handler's count. Some of these only wait, and some only seem to. */
static size_t write_poll(GRand *random, uint8_t *code)
{
    static const uint16_t polled[] = {0xfe4d, 0xfe6d, 0xfe4d, 0xfe6d, 0xfe44, 0xfe65, 0xfe4a, 0xfe08,         0xfe09,
                                      0xfe80, 0xfe81, 0xfe84, 0xfe28, 0xfe18, 0xfec0, 0xfec1, INTERRUPT_COUNT};
    static const uint8_t looks[] = {0xad, 0xad, 0x2c, 0xae, 0xcd, 0x2d, 0x4d}; /* LDA, BIT, LDX, CMP, AND, EOR */
    static const uint8_t others[] = {0x29, 0x29, 0xc9, 0xa9, 0xa5, 0x49, 0xe0, 0x0a, 0x6a, 0xea, 0xca, 0x85};
    size_t at = 0;
    for (unsigned count = 1 + below(random, 3), look = below(random, count), i = 0; i < count; i++) {
        uint8_t opcode = i == look ? looks[below(random, sizeof looks)] : others[below(random, sizeof others)];
        unsigned operand = i == look ? polled[below(random, G_N_ELEMENTS(polled))] : 1U << below(random, 8);
        memcpy(code + at, (uint8_t[]){opcode, (uint8_t)operand, (uint8_t)(operand >> 8)}, 3);
        at += mode_length(opcode_row(CPU_6502, opcode)->mode);
    }
    memcpy(code + at, (uint8_t[]){(uint8_t)(0x10 + 0x20 * below(random, 8)), (uint8_t)(-at - 2)}, 2);
    return at + 2;
}

/* A count to zero, in a register or in memory. */
static size_t write_delay(GRand *random, enum cpu_type type, uint8_t *code)
{
    static const uint8_t counts[] = {0xca, 0x88, 0xe8, 0xc8, 0xc6, 0xe6, 0xce, 0xee, 0xd6, 0x3a};
    uint8_t opcode = counts[below(random, sizeof counts)];
    size_t length = mode_length(opcode_row(type, opcode)->mode);
    memcpy(code, (uint8_t[]){opcode, (uint8_t)below(random, 0x80), (uint8_t)below(random, 0x90)}, 3);
    memcpy(code + length, (uint8_t[]){0xd0, (uint8_t)(-length - 2)}, 2);
    return length + 2;
}

static void write_loops(GRand *random, enum cpu_type type, uint8_t *code, uint16_t origin)
{
    static const uint8_t slots[] = {4, 5, 0x84, 15};
    unsigned rewrites_in_32 = below(random, 8), polls_in_32 = below(random, 2) * below(random, 8);
    uint16_t starts[LOOPS_SIZE] = {0};
    size_t at = 0;
    for (unsigned count = 0; at < LOOPS_SIZE - 24; count++) {
        uint8_t opcode;
        const struct opcode *row;
        do
            row = opcode_row(type, opcode = (uint8_t)below(random, 256));
        while (!suits_loops(random, row));
        starts[count] = (uint16_t)at;
        uint16_t earlier_start = starts[count - below(random, MIN(count, 12) + 1)];
        uint16_t operand = address_for_loops(random, origin, rewrites_in_32);
        if (row->mode == MODE_RELATIVE)
            operand = below(random, 2) ? (uint16_t)(earlier_start - at - 2) : (uint16_t)below(random, 8);
        else if (row->mnemonic[0] == 'J' && row->mode == MODE_ABSOLUTE)
            operand = (uint16_t)(below(random, 8) ? origin + at + 3 : loops_origins[below(random, LOOPS_PLACES)]);
        else if (mode_length(row->mode) == 2 && row->mode != MODE_IMMEDIATE)
            operand &= 0x7f;
        memcpy(code + at, (uint8_t[]){opcode, (uint8_t)operand, (uint8_t)(operand >> 8)}, 3);
        at += mode_length(row->mode);
        if (below(random, 32) < polls_in_32)
            at += below(random, 3) ? write_poll(random, code + at) : write_delay(random, type, code + at);
        if (below(random, 40) == 0) { /* LDA #n: STA to ROMSEL or ACCCON */
            bool is_romsel = below(random, 3);
            uint8_t value = is_romsel ? slots[below(random, sizeof slots)] : (uint8_t)below(random, 16);
            memcpy(code + at, (uint8_t[]){0xa9, value, 0x8d, is_romsel ? 0x30 : 0x34, 0xfe}, 5);
            at += 5;
        }
    }
    memcpy(code + at, (uint8_t[]){0xd8, 0x4c, (uint8_t)origin, (uint8_t)(origin >> 8)}, 4); /* CLD: JMP origin */
}

bool seed_has_loops(uint32_t seed)
{
    return seed / MODEL_COUNT % 2;
}

static void write_all_loops(GRand *random, enum cpu_type type, struct machine_state *state)
{
    write_loops(random, type, state->ram + loops_origins[0], loops_origins[0]);
    write_loops(random, type, state->ram + loops_origins[1], loops_origins[1]);
    write_loops(random, type, state->shadow_ram + loops_origins[1], loops_origins[1]);
    for (unsigned slot = 4; slot <= 5; slot++)
        write_loops(random, type, state->sideways_ram[slot] + loops_origins[2] % ROM_SIZE, loops_origins[2]);
    state->romsel = 4;
}

static void insert_blank_disc(struct machine *machine, const char *name)
{
    static const uint8_t zeros[8192];
    struct bytes blank = {zeros, sizeof zeros};
    struct image image = {0};
    struct input insert = {.kind = INPUT_DISC};
    assert_true(image_from_bytes(name, blank, NULL, &image, NULL));
    assert_true(disc_shelf_add(machine_disc_shelf(machine), &image, &insert.value, NULL));
    image_clear(&image);
    machine_apply(machine, insert);
}

/* One data chunk and no carrier, so that bytes arrive whenever a program starts the motor. */
static void insert_tape(struct machine *machine)
{
    static const char uef[] = "UEF File!\0\x0a\0"
                              "\0\1\x20\0\0\0"
                              "Thirty-two bytes, at 1200 baud.";
    struct bytes image = {(const uint8_t *)uef, sizeof uef};
    struct input insert = {.kind = INPUT_TAPE};
    assert_true(tape_shelf_add(machine_tape_shelf(machine), "bytes.uef", image, &insert.value, NULL));
    machine_apply(machine, insert);
}

struct machine *random_machine(uint32_t seed)
{
    /* LDA #&7F: STA &FE4D: STA &FE6D: INC INTERRUPT_COUNT: RTI */
    static const uint8_t handler[] = {0xa9, 0x7f, 0x8d, 0x4d, 0xfe, 0x8d, 0x6d, 0xfe, 0xe6, INTERRUPT_COUNT, 0x40};
    static const uint8_t vectors[] = {0x00, HANDLER >> 8, 0x00, 0xc0, 0x00, HANDLER >> 8};
    const struct model *model = model_by_id(seed % MODEL_COUNT);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree struct rom_set *roms = g_new0(struct rom_set, 1);
    write_program(random, model->cpu, roms->banks[OS_SLOT], 0xc000);
    memcpy(roms->banks[OS_SLOT] + HANDLER % ROM_SIZE, handler, sizeof handler);
    memcpy(roms->banks[OS_SLOT] + NMI_VECTOR % ROM_SIZE, vectors, sizeof vectors);
    struct machine *machine = machine_new(model, roms);

    g_autofree struct machine_state *state = g_memdup2(machine_state(machine), sizeof *state);
    for (size_t i = 0; i < RAM_SIZE; i++)
        state->ram[i] = (uint8_t)below(random, 256);
    write_program(random, model->cpu, state->ram + 0x2000, 0x2000);
    if (seed_has_loops(seed))
        write_all_loops(random, model->cpu, state);
    machine_adopt_state(machine, state);

    insert_blank_disc(machine, seed % 2 ? "blank.adl" : "blank.ssd");
    insert_tape(machine);
    return machine;
}

struct input random_input(GRand *random, unsigned which, bool is_for_loops)
{
    uint16_t loops = loops_origins[below(random, LOOPS_PLACES)];
    if (is_for_loops && which == 0)
        return (struct input){INPUT_REGISTER, PW_PC, loops + below(random, LOOPS_SIZE)};
    if (is_for_loops && which == 4)
        return (struct input){INPUT_REGISTER, PW_P, below(random, 256) & ~(unsigned)FLAG_D};
    if (is_for_loops && which == 5)
        return (struct input){INPUT_POKE, (uint16_t)(loops + below(random, LOOPS_SIZE)), below(random, 256)};
    switch (which) {
    case 0:
        return (struct input){INPUT_REGISTER, PW_PC, (below(random, 2) ? 0xc000 : 0x2000) + below(random, CODE_SIZE)};
    case 1:
        return (struct input){INPUT_KEY, (uint16_t)(0x10 + below(random, 10)), below(random, 2)};
    case 2:
        return (struct input){INPUT_KEY, KEY_BREAK, below(random, 30) == 0};
    case 3: /* Short timers, so that interrupts are frequent. */
        return (struct input){INPUT_POKE, (uint16_t)(0xfe45 + 0x20 * below(random, 2) + 4 * below(random, 2)), 0};
    default:
        return (struct input){INPUT_POKE, random_address(random), below(random, 256)};
    }
}
