#include "fuzz/guest.h"

#include "av/audio.h"
#include "av/display.h"
#include "fuzz/disc_seeds.h"
#include "fuzz/target.h"
#include "machine/devices.h"
#include "machine/state.h"
#include "tape/images.h"

/* A step is one of these, a place and a value. A place in I/O is the low byte of its address. */
enum step {
    WRITE,
    READ,
    INCREMENT,
    PAUSE,
    WAIT,
    FILL_PAGE,
    WRITE_CRTC,
    WRITE_SLOW_BUS,
    SET_DIRECTION,
    ALLOW_IRQ,
    STEPS
};
enum { STEP_SIZE = 3, MOST_STEPS = 200, LOOP_CYCLES = 5, WAIT_CYCLES = 256 * LOOP_CYCLES, MOST_CYCLES = 1000000 };

/* The program is above the Master's HAZEL, so that nothing can page it out. */
enum { PROGRAM = 0xe000, OS_START = 0xc000, VECTORS = 0xfffa, SHEILA = 0xfe, DIRECTION = 0x70 };
// clang-format off
enum {
    ORA_NUMBER = 0x09, BIT_ZERO_PAGE = 0x24, BIT = 0x2c, BMI = 0x30, RTI = 0x40, PHA = 0x48, JMP = 0x4c, CLI = 0x58,
    PLA = 0x68, STA_ZERO_PAGE = 0x85, DEY = 0x88, STA = 0x8d, STA_X = 0x9d, LDY_NUMBER = 0xa0, LDX_NUMBER = 0xa2,
    LDA_NUMBER = 0xa9, DEX = 0xca, BNE = 0xd0, INC = 0xee,
};
// clang-format on

#define APPEND(bytes, ...) g_byte_array_append(bytes, (const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))
#define STORE(place, value) LDA_NUMBER, value, STA, place, SHEILA
#define BACK(bytes) (256 - (bytes))
#define LOW_HIGH(address) (uint8_t)(address), (uint8_t)((address) >> 8)

/* Where a 1770's latch and registers are. Each controller's data register is named too. */
static const struct {
    uint8_t latch, command, data, drive_0;
} discs[MODEL_COUNT] = {{.data = 0x84}, {0x80, 0x84, 0x87, 0x29}, {0x24, 0x28, 0x2b, 0x25}};

static void compile_step(GByteArray *code, enum step step, uint8_t place, uint8_t value)
{
    if (step == WRITE)
        APPEND(code, STORE(place, value));
    else if (step == READ || step == INCREMENT)
        APPEND(code, step == READ ? BIT : INC, place, SHEILA);
    else if (step == PAUSE)
        APPEND(code, LDX_NUMBER, value, DEX, BNE, BACK(3));
    else if (step == WAIT)
        APPEND(code, LDY_NUMBER, MAX(value, 1), DEX, BNE, BACK(3), DEY, BNE, BACK(6));
    else if (step == FILL_PAGE)
        APPEND(code, LDA_NUMBER, value, STA_X, 0, place & 0x7f, DEX, BNE, BACK(6));
    else if (step == WRITE_CRTC)
        APPEND(code, STORE(0x00, place), STORE(0x01, value));
    else if (step == WRITE_SLOW_BUS)
        APPEND(code, STORE(0x4f, value), STORE(0x40, place), LDX_NUMBER, 4, DEX, BNE, BACK(3), STORE(0x40, place ^ 8));
    else if (step == SET_DIRECTION)
        APPEND(code, LDA_NUMBER, value, STA_ZERO_PAGE, DIRECTION);
    else
        APPEND(code, CLI);
}

/* An NMI moves a byte to or from the disc controller. An IRQ masks any more. */
static void compile(enum model_id model, const uint8_t *script, size_t size, uint8_t *rom)
{
    g_autoptr(GByteArray) code = g_byte_array_new();
    uint8_t data = discs[model].data;
    APPEND(code, BIT_ZERO_PAGE, DIRECTION, BMI, 4, BIT, data, SHEILA, RTI, STA, data, SHEILA, RTI);
    unsigned irq = PROGRAM + code->len;
    APPEND(code, PLA, ORA_NUMBER, 4, PHA, RTI);
    unsigned reset = PROGRAM + code->len;
    for (size_t i = 0; i < MIN(size / STEP_SIZE, MOST_STEPS); i++, script += STEP_SIZE)
        compile_step(code, script[0] % STEPS, script[1], script[2]);
    unsigned end = PROGRAM + code->len;
    APPEND(code, JMP, LOW_HIGH(end));
    memcpy(rom + PROGRAM - OS_START, code->data, code->len);
    memcpy(rom + VECTORS - OS_START, (uint8_t[]){LOW_HIGH(PROGRAM), LOW_HIGH(reset), LOW_HIGH(irq)}, 6);
}

uint64_t guest_script_cycles(const uint8_t *script, size_t size)
{
    uint64_t cycles = 0;
    for (size_t i = 0; i < MIN(size / STEP_SIZE, MOST_STEPS); i++, script += STEP_SIZE) {
        enum step step = script[0] % STEPS;
        cycles += step == WAIT        ? script[2] * WAIT_CYCLES
                  : step == PAUSE     ? script[2] * LOOP_CYCLES
                  : step == FILL_PAGE ? 2 * WAIT_CYCLES
                                      : 10 * LOOP_CYCLES;
    }
    return MIN(cycles, MOST_CYCLES);
}

static void insert_media(struct machine *machine)
{
    uint64_t id = 0;
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++) {
        g_autoptr(GBytes) disc = disc_seed(drive ? NAMED_ADF : NAMED_SSD);
        struct image image = {.format = drive ? IMAGE_ADF : IMAGE_SSD,
                              .name = "disc",
                              .bytes = {g_bytes_get_data(disc, NULL), g_bytes_get_size(disc)}};
        disc_shelf_add(machine_disc_shelf(machine), &image, &id, NULL);
        machine_apply(machine, (struct input){INPUT_DISC, drive, id});
    }
    g_autoptr(GByteArray) uef = new_uef();
    ADD_CHUNK(uef, 0x0110, "\x40\0");
    ADD_CHUNK(uef, 0x0100, "*A tape to play");
    struct bytes tape = {uef->data, uef->len};
    tape_shelf_add(machine_tape_shelf(machine), "tape", tape, &id, NULL);
    machine_apply(machine, (struct input){INPUT_TAPE, 0, id});
}

struct machine *guest_new(enum model_id model, const uint8_t *script, size_t size)
{
    g_autofree struct rom_set *roms = g_new0(struct rom_set, 1);
    compile(model, script, size, roms->banks[OS_SLOT]);
    struct machine *machine = machine_new(model_by_id(model), roms);
    insert_media(machine);
    return machine;
}

static void add_picture(GByteArray *script, bool teletext)
{
    static const uint8_t registers[2][14] = {{127, 80, 98, 0x28, 38, 0, 32, 34, 1, 7, 0x67, 8, 0x06, 0},
                                             {63, 40, 51, 0x24, 30, 2, 25, 27, 0x93, 18, 0x72, 19, 0x28, 0}};
    for (unsigned i = 0; i < sizeof registers[0]; i++)
        APPEND(script, WRITE_CRTC, i, registers[teletext][i]);
    APPEND(script, WRITE, 0x20, teletext ? 0x4b : 0xd8, WRITE, 0x21, 0xf8, FILL_PAGE, 0x7c, 0x8d, FILL_PAGE, 0x7d, 'A');
}

static void add_timers_and_sound(GByteArray *script)
{
    APPEND(script, WRITE, 0x42, 0x0f, WRITE, 0x43, 0xff, WRITE_SLOW_BUS, 0, 0x85, WRITE_SLOW_BUS, 0, 0x90);
    APPEND(script, WRITE_SLOW_BUS, 0, 0xe7, WRITE_SLOW_BUS, 0, 0xf2, WRITE, 0x4e, 0xff, WRITE, 0x4c, 0x0a);
    APPEND(script, WRITE, 0x6b, 0xd0, WRITE, 0x64, 0x40, WRITE, 0x65, 1, WRITE, 0x68, 9, WRITE, 0x69, 0, WRITE, 0x6a,
           5);
    APPEND(script, ALLOW_IRQ, 0, 0, WRITE, 0xc0, 0x08, WRITE, 0x18, 0x08);
}

/* Starts the Master's clock interrupting too. */
static void add_tape(GByteArray *script)
{
    APPEND(script, WRITE, 0x42, 0xcf, WRITE, 0x43, 0xff, WRITE, 0x40, 0x82, WRITE, 0x4f, 0x0b, WRITE, 0x40, 0xc2);
    APPEND(script, WRITE, 0x40, 0x41, WRITE_SLOW_BUS, 0x4a, 0x76);
    APPEND(script, WRITE, 0x08, 0x03, WRITE, 0x08, 0xb5, WRITE, 0x10, 0x80, WRITE, 0x09, 0x55, WAIT, 0, 60, READ, 9, 0);
}

enum disc_work { READING, WRITING, FORMATTING };

static void add_8271_command(GByteArray *script, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        APPEND(script, WRITE, i ? 0x81 : 0x80, bytes[i], PAUSE, 0, 20);
}

static void add_disc(GByteArray *script, enum model_id model, enum disc_work work)
{
    APPEND(script, SET_DIRECTION, 0, work == READING ? 0 : 0x80);
    if (model != MODEL_B) {
        APPEND(script, WRITE, discs[model].latch, discs[model].drive_0, PAUSE, 0, 20, WRITE, discs[model].command + 2,
               1);
        APPEND(script, WRITE, discs[model].command, work == READING ? 0x98 : work == WRITING ? 0xb8 : 0xf8);
    } else {
        static const uint8_t commands[][6] = {{0x53, 0, 1, 0x29}, {0x4b, 0, 1, 0x29}, {0x63, 0, 21, 0x2a, 0, 16}};
        add_8271_command(script, (uint8_t[]){0x35, 0x0d, 1, 1, 0xc0}, 5);
        add_8271_command(script, (uint8_t[]){0x3a, 0x17, 0xc1}, 3);
        add_8271_command(script, (uint8_t[]){0x7a, 0x23, 0x48}, 3);
        add_8271_command(script, commands[work], work == FORMATTING ? 6 : 4);
    }
    APPEND(script, WAIT, 0, work == FORMATTING ? 255 : 20, WAIT, 0, work == FORMATTING ? 70 : 30);
}

GByteArray *guest_scene(enum model_id model, unsigned scene)
{
    GByteArray *script = g_byte_array_new();
    add_picture(script, scene % 2);
    if (scene < 2) {
        APPEND(script, WAIT, 0, 40);
        add_timers_and_sound(script);
    } else if (scene == 2) {
        add_tape(script);
    } else {
        add_disc(script, model, scene - 3);
    }
    return script;
}

static void describe(struct machine *machine)
{
    AUTO_READOUT readout = {0};
    for (size_t i = 0; machine_device_name(i); i++)
        machine_read_device(machine, machine_device_name(i), &readout);
    for (unsigned place = 0; place <= UINT8_MAX; place++)
        machine_peek(machine, SHEILA << 8 | place);
    machine_lights(machine);
    g_free(machine_screen_text(machine));
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++) {
        uint64_t id = floppy_shelve(&machine_state(machine)->floppy, machine_disc_shelf(machine), drive);
        AUTO_BUFFER warnings = {0};
        if (id) {
            struct image image = disc_shelf_export(machine_disc_shelf(machine), id, &warnings);
            image_clear(&image);
        }
    }
}

void guest_watch(struct machine *machine, void (*run)(void *context), void *context)
{
    struct display *display = display_new();
    struct audio *audio = audio_new(AUDIO_LOWEST_RATE, NULL);
    machine_set_display(machine, display);
    machine_set_audio(machine, audio);
    run(context);

    int beam_x, beam_y;
    int16_t samples[256];
    display_picture_so_far(display, &beam_x, &beam_y);
    audio_take(audio, samples, G_N_ELEMENTS(samples));
    describe(machine);
    machine_set_display(machine, NULL);
    machine_set_audio(machine, NULL);
    display_free(display);
    audio_free(audio);
}

void guest_check_state_loads(struct machine *machine)
{
    g_autofree struct machine_state *state = g_memdup2(machine_state(machine), sizeof *state);
    AUTO_BUFFER saved = {0};
    AUTO_BUFFER again = {0};
    struct serialiser serialiser = serialiser_saving(&saved);
    machine_state_serialise(&serialiser, state);

    memset(state, 0, sizeof *state);
    serialiser = serialiser_loading(saved.data, saved.size);
    machine_state_serialise(&serialiser, state);
    if (serialiser.failed)
        g_error("a state that the machine reached is refused, %zu bytes from its end", serialiser.left);
    g_assert(floppy_is_on_shelf(&state->floppy, machine_disc_shelf(machine)));
    g_assert(serial_is_on_shelf(&state->serial, machine_tape_shelf(machine)));
    serialiser = serialiser_saving(&again);
    machine_state_serialise(&serialiser, state);
    g_assert(memcmp(saved.data, again.data, saved.size) == 0);
}
