/* What leaves by the printer port, the RS423 port and the cassette socket. */
#include "machine/board.h"

static void send(struct machine *machine, struct port_signal signal)
{
    if (machine->listener)
        machine->listener->take(machine->listener, &signal);
}

/* CA2 is the printer's strobe and CA1 its acknowledgement, which this one gives at once. */
void ports_work_printer(struct machine *machine, bool strobe_was_high)
{
    struct via *via = &machine->state.user_via;
    if (!machine->state.has_peripherals || !strobe_was_high || via_c2_output(via, VIA_A))
        return;
    send(machine,
         (struct port_signal){.kind = SIGNAL_PRINTED, .byte = via_port_output(via, VIA_A), .at = machine->state.now});
    via_set_c1(via, VIA_A, false, via_tick(machine->state.now));
    via_set_c1(via, VIA_A, true, via_tick(machine->state.now));
}

void ports_work_serial(struct machine *machine)
{
    struct serial *serial = &machine->state.serial;
    struct mc6850_frame frame;
    bool is_recording = serial_is_recording(serial);
    if (mc6850_take_sent(&serial->acia, &frame) && (machine->was_recording || serial_ula_rs423_selected(&serial->ula)))
        send(machine, (struct port_signal){.kind = machine->was_recording ? SIGNAL_TAPE_BYTE : SIGNAL_SERIAL,
                                           .byte = frame.data,
                                           .at = frame.starts_at,
                                           .frame = frame});
    if (machine->was_recording && mc6850_is_reset(&serial->acia))
        send(machine, (struct port_signal){.kind = SIGNAL_TAPE_RESET, .at = machine->state.now});
    if (is_recording != machine->was_recording)
        send(machine, (struct port_signal){.kind = is_recording ? SIGNAL_TAPE_STARTS : SIGNAL_TAPE_STOPS,
                                           .at = machine->state.now});
    machine->was_recording = is_recording;
}

void machine_set_listener(struct machine *machine, struct port_listener *listener)
{
    machine->listener = listener;
}
