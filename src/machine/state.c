#include "machine/state.h"

#include "base/hash.h"
#include "base/serialiser.h"
#include "machine/board.h"

static void serialise_board(struct serialiser *serialiser, struct machine_state *state)
{
    serialise_u8_below(serialiser, &state->model, MODEL_COUNT);
    const struct model *model = model_by_id(state->model);
    serialise_u64(serialiser, &state->now);
    serialise_u8(serialiser, &state->romsel);
    serialise_u8(serialiser, &state->acccon);
    serialise_u8(serialiser, &state->latch);
    serialise_u8_below(serialiser, &state->fire_buttons, 4);
    serialise_bool(serialiser, &state->cmos_strobe);
    serialise_u8(serialiser, &state->cmos_data);
    serialiser_require(serialiser, state->now < LATEST_TIME && !(state->romsel & ~model->paging->romsel_mask) &&
                                       !(state->acccon & ~model->paging->acccon_mask));
}

static void serialise_memory(struct serialiser *serialiser, struct machine_state *state)
{
    const struct model *model = model_by_id(state->model);
    serialise_bytes(serialiser, state->ram, sizeof state->ram);
    serialise_bytes(serialiser, state->shadow_ram, model->paging->shadow_ram_size);
    for (unsigned slot = 0; slot < SIDEWAYS_RAM_SLOTS; slot++)
        if (model->ram_slots >> slot & 1)
            serialise_bytes(serialiser, state->sideways_ram[slot], ROM_SIZE);
}

static void serialise_fittings(struct serialiser *serialiser, struct machine_state *state)
{
    serialise_u8(serialiser, &state->links);
    serialise_bool(serialiser, &state->bus_floats);
    serialise_bool(serialiser, &state->has_peripherals);
    for (unsigned slot = 0; slot < SIDEWAYS_SLOTS; slot++)
        serialise_u64(serialiser, &state->fitted_roms[slot]);
}

#define CHUNK(tag, fields)                                                                                             \
    do {                                                                                                               \
        struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, tag);                                       \
        fields;                                                                                                        \
        serialiser_end_chunk(serialiser, chunk);                                                                       \
    } while (0)

void machine_state_serialise(struct serialiser *serialiser, struct machine_state *state)
{
    CHUNK("BORD", serialise_board(serialiser, state));
    const struct model *model = model_by_id(state->model);
    uint64_t now = state->now;
    CHUNK("RAM ", serialise_memory(serialiser, state));
    CHUNK("CPU ", cpu_serialise(serialiser, &state->cpu));
    CHUNK("SVIA", via_serialise(serialiser, &state->system_via, via_tick(now)));
    CHUNK("UVIA", via_serialise(serialiser, &state->user_via, via_tick(now)));
    CHUNK("VIDE", video_serialise(serialiser, &state->video, now));
    CHUNK("SOUN", sn76489_serialise(serialiser, &state->sound));
    CHUNK("ADC ", upd7002_serialise(serialiser, &state->adc));
    CHUNK("SERI", serial_serialise(serialiser, &state->serial));
    CHUNK("KEYS", keyboard_serialise(serialiser, &state->keyboard, now));
    CHUNK("DISC", floppy_serialise(serialiser, &state->floppy, now));
    if (model->has_cmos)
        CHUNK("CMOS", mc146818_serialise(serialiser, &state->cmos, now));
    if (serialiser_has_chunk(serialiser, "FITS", true))
        CHUNK("FITS", serialise_fittings(serialiser, state));
    serialiser_require(serialiser, state->cpu.type == model->cpu && state->floppy.board == model->floppy_board);
    serialiser_require(serialiser, state->sound.tick == now / SN76489_TICK_CYCLES);
    serialiser_require(serialiser, upd7002_next_event(&state->adc) > now && serial_next_event(&state->serial) > now);
}

uint64_t machine_state_hash(const struct machine_state *state)
{
    AUTO_BUFFER bytes = {0};
    struct serialiser serialiser = serialiser_saving(&bytes);
    machine_state_serialise(&serialiser, (struct machine_state *)state);
    return hash_bytes(bytes.data, bytes.size);
}
