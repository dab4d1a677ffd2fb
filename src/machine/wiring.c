/* The wires between chips, and the deadlines at which one of them next changes by itself. */
#include "machine/board.h"

static inline void schedule(struct machine *machine, enum event event, uint64_t time)
{
    uint64_t old = machine->deadlines[event];
    if (time == old)
        return;
    machine->deadlines[event] = time;
    if (time <= machine->next_deadline) {
        machine->next_deadline = time;
    } else if (old == machine->next_deadline) {
        for (int other = 0; other < EVENT_COUNT; other++)
            time = earlier(time, machine->deadlines[other]);
        machine->next_deadline = time;
    }
}

void wire_irq(struct machine *machine)
{
    const struct machine_state *state = &machine->state;
    machine->irq =
        via_irq(&state->system_via) || via_irq(&state->user_via) || machine->serial_irq || (state->acccon & ACCCON_IRR);
}

void wire_system_via(struct machine *machine, uint64_t now)
{
    schedule(machine, EVENT_SYSTEM_VIA, via_tick_time(via_next_event(&machine->state.system_via)));
    schedule(machine, EVENT_KEY_SCAN, slow_bus_next_key_scan(machine, now));
    wire_irq(machine);
}

void wire_system_via_ports(struct machine *machine)
{
    schedule(machine, EVENT_KEY_SCAN, slow_bus_next_key_scan(machine, machine->state.now));
    wire_irq(machine);
}

void wire_user_via(struct machine *machine)
{
    schedule(machine, EVENT_USER_VIA, via_tick_time(via_next_event(&machine->state.user_via)));
    wire_irq(machine);
}

void wire_serial(struct machine *machine)
{
    ports_work_serial(machine);
    machine->serial_irq = serial_irq(&machine->state.serial);
    schedule(machine, EVENT_SERIAL, serial_next_event(&machine->state.serial));
    wire_irq(machine);
}

static void drive_system_c1(struct machine *machine, enum via_side side, bool level, uint64_t now)
{
    if (level == machine->state.system_via.ports[side].c1)
        return;
    via_set_c1(&machine->state.system_via, side, level, via_tick(now));
    wire_system_via(machine, now);
}

void wire_video(struct machine *machine, uint64_t now)
{
    drive_system_c1(machine, VIA_A, video_vsync(&machine->state.video), now);
    schedule(machine, EVENT_VIDEO, video_foresee(&machine->state.video, &machine->video_foresight));
    if (machine->traps_lines) { /* They may have moved. */
        machine->run_ends_at = 0;
        machine->must_leave = true;
    }
}

void wire_adc(struct machine *machine, uint64_t now)
{
    drive_system_c1(machine, VIA_B, !upd7002_end_of_conversion(&machine->state.adc), now);
    schedule(machine, EVENT_ADC, upd7002_next_event(&machine->state.adc));
}

void wire_keyboard(struct machine *machine, uint64_t now)
{
    schedule(machine, EVENT_TYPIST, keyboard_next_event(&machine->state.keyboard));
    slow_bus_drive(machine, now);
    wire_system_via(machine, now);
}

void wire_floppy(struct machine *machine, uint64_t now)
{
    struct machine_state *state = &machine->state;
    machine->nmi = floppy_nmi(&state->floppy);
    schedule(machine, EVENT_FLOPPY, floppy_next_event(&state->floppy));
    if (state->keyboard.boot_shift_ends_at != NEVER && floppy_has_been_read(&state->floppy)) {
        state->keyboard.boot_shift_ends_at = NEVER;
        wire_keyboard(machine, now);
    }
}

void wire_all(struct machine *machine)
{
    const struct machine_state *state = &machine->state;
    machine->next_deadline = NEVER;
    for (int event = 0; event < EVENT_COUNT; event++)
        machine->deadlines[event] = NEVER;
    schedule(machine, EVENT_VIDEO, video_foresee(&state->video, &machine->video_foresight));
    schedule(machine, EVENT_ADC, upd7002_next_event(&state->adc));
    schedule(machine, EVENT_TYPIST, keyboard_next_event(&state->keyboard));
    schedule(machine, EVENT_FLOPPY, floppy_next_event(&state->floppy));
    machine->nmi = floppy_nmi(&state->floppy);
    wire_system_via(machine, state->now);
    wire_user_via(machine);
    wire_serial(machine);
}

static void run_event(struct machine *machine, enum event event, uint64_t now)
{
    struct machine_state *state = &machine->state;
    switch (event) {
    case EVENT_VIDEO:
        if (machine->display)
            board_advance_video(machine, now);
        else
            video_reach_foreseen(&state->video, &machine->video_foresight, now);
        wire_video(machine, now);
        break;
    case EVENT_KEY_SCAN:
        via_set_c2(&state->system_via, VIA_A, true, via_tick(now));
        via_set_c2(&state->system_via, VIA_A, false, via_tick(now));
        wire_system_via(machine, now);
        break;
    case EVENT_SYSTEM_VIA:
        via_advance(&state->system_via, via_tick(now));
        wire_system_via(machine, now);
        break;
    case EVENT_USER_VIA:
        via_advance(&state->user_via, via_tick(now));
        wire_user_via(machine);
        break;
    case EVENT_TYPIST:
        keyboard_move(&state->keyboard, !(state->latch & LATCH_CAPS_LOCK), !(state->latch & LATCH_SHIFT_LOCK), now);
        wire_keyboard(machine, now);
        break;
    case EVENT_FLOPPY:
        floppy_advance(&state->floppy, machine->discs, now);
        wire_floppy(machine, now);
        break;
    case EVENT_ADC:
        upd7002_advance(&state->adc, now);
        wire_adc(machine, now);
        break;
    case EVENT_SERIAL:
        serial_advance(&state->serial, machine->tapes, now);
        wire_serial(machine);
        break;
    case EVENT_COUNT:
        break;
    }
}

void run_events(struct machine *machine, uint64_t now)
{
    while (machine->next_deadline <= now) {
        enum event event = 0;
        while (machine->deadlines[event] != machine->next_deadline)
            event++;
        run_event(machine, event, machine->next_deadline);
    }
}
