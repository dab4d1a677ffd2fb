#include "history/rig.h"

#include "av/display.h"
#include "base/hash.h"
#include "support/test.h"

#include <string.h>

enum { STIRRED = 0x70, OS_START = 0xc000 };

static void poke(struct rig rig, uint16_t address, uint8_t value)
{
    history_input(rig.history, (struct input){INPUT_POKE, address, value});
}

/* MODE 4, at &5800. */
static void set_up_screen(struct rig rig)
{
    static const uint8_t registers[] = {63, 40, 49, 0x24, 38, 0, 32, 34, 1, 7, 0x20, 8, 0x0b, 0};
    for (size_t i = 0; i < sizeof registers; i++) {
        poke(rig, 0xfe00, (uint8_t)i);
        poke(rig, 0xfe01, registers[i]);
    }
    poke(rig, 0xfe20, 0x88);
    for (unsigned colour = 0; colour < 16; colour++)
        poke(rig, 0xfe21, (uint8_t)(colour << 4 | (colour < 8 ? 7 : 0)));
}

struct rig rig_with(enum model_id model, enum firmware firmware, uint8_t edition)
{
    const uint8_t program[] = {
        0xa5, 0x73,          /* page: LDA &73 */
        0x69, 0x01,          /*       ADC #1 */
        0x29, 0x1f,          /*       AND #&1F */
        0x09, 0x60,          /*       ORA #&60 */
        0x85, 0x73,          /*       STA &73 */
        0xad, 0x44,    0xfe, /*       LDA &FE44: a timer */
        0x65, 0x71,          /* byte: ADC &71 */
        0x65, STIRRED,       /*       ADC &70 */
        0x49, edition,       /*       EOR #edition */
        0x91, 0x72,          /*       STA (&72),Y */
        0xc8,                /*       INY */
        0xd0, 0xf5,          /*       BNE byte */
        0x85, 0x71,          /*       STA &71 */
        0x4c, 0x00,    0xc0, /*       JMP page */
    };
    struct rom_set *roms = g_new0(struct rom_set, 1);
    roms->firmware = firmware;
    memcpy(roms->banks[OS_SLOT], program, sizeof program);
    roms->banks[OS_SLOT][RESET_VECTOR + 1 - OS_START] = OS_START >> 8;

    struct rig rig = {.machine = machine_new(model_by_id(model), roms)};
    g_free(roms);
    rig.history = history_new(rig.machine);
    set_up_screen(rig);
    return rig;
}

struct rig rig_new(void)
{
    return rig_with(MODEL_B, FIRMWARE_OPEN, 0);
}

void rig_free(struct rig rig)
{
    history_free(rig.history);
    machine_free(rig.machine);
}

uint64_t rig_now(struct rig rig)
{
    return machine_cycles(rig.machine);
}

void rig_run(struct rig rig, uint64_t cycles)
{
    for (uint64_t end = rig_now(rig) + cycles; rig_now(rig) < end;)
        history_run(rig.history, end);
}

void rig_stir(struct rig rig, uint8_t value)
{
    poke(rig, STIRRED, value);
}

void rig_play(struct rig rig, uint64_t cycles)
{
    enum { TURNS = 13 };
    for (unsigned turn = 0; turn < TURNS; turn++) {
        rig_stir(rig, (uint8_t)(rig_now(rig) + turn));
        rig_run(rig, cycles / TURNS);
    }
}

GBytes *rig_save(struct rig rig)
{
    struct buffer file = {0};
    assert_true(history_save(rig.history, &file, NULL));
    return g_bytes_new_take(file.data, file.size);
}

void rig_restore(struct rig rig, GBytes *state)
{
    struct pw_error error;
    if (!history_restore(rig.history, g_bytes_get_data(state, NULL), g_bytes_get_size(state), &error))
        fail_msg("%s", error.message);
}

uint64_t rig_picture_hash(struct rig rig)
{
    return hash_bytes(display_picture(history_picture(rig.history)), (size_t)PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT);
}

GBytes *rig_recording(struct rig rig)
{
    struct buffer file = {0};
    assert_true(history_clip(rig.history, 0, UINT64_MAX, &file, NULL));
    return g_bytes_new_take(file.data, file.size);
}
