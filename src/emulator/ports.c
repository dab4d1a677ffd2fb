#include "emulator/ports.h"

#include "base/ascii.h"
#include "emulator/emulator.h"
#include "emulator/uef_writer.h"
#include "machine/state.h"

#include <string.h>

struct connection {
    pw_port_function *take;
    void *context;
    struct host_stream *file;
    bool has_told;
};

struct ports {
    struct port_listener listener;
    struct emulator *emulator;
    struct connection connections[PORT_COUNT];
    struct uef_writer tape;
};

static void give(struct ports *ports, enum pw_port port, struct bytes bytes)
{
    static const char *const what[PORT_COUNT] = {"printed", "sent to the serial line", "saved to tape"};
    struct connection *connection = &ports->connections[port];
    if (!bytes.size)
        return;
    if (connection->take) {
        connection->take(connection->context, bytes.data, bytes.size);
    } else if (!connection->has_told) {
        connection->has_told = true;
        emulator_notice(ports->emulator, "What is %s is dropped: no file has been given for it.", what[port]);
    }
}

static void take_signal(struct port_listener *listener, const struct port_signal *signal)
{
    struct ports *ports = (struct ports *)listener;
    if (!history_is_at_frontier(ports->emulator->history))
        return;
    if (signal->kind == SIGNAL_PRINTED || signal->kind == SIGNAL_SERIAL) {
        give(ports, signal->kind == SIGNAL_PRINTED ? PW_PORT_PRINTER : PW_PORT_SERIAL,
             (struct bytes){&signal->byte, 1});
        return;
    }
    AUTO_BUFFER chunks = {0};
    uef_writer_take(&ports->tape, signal, &chunks);
    give(ports, PW_PORT_TAPE, buffer_bytes(&chunks));
}

struct ports *ports_new(struct emulator *emulator)
{
    struct ports *ports = memory_new(sizeof *ports);
    ports->listener.take = take_signal;
    ports->emulator = emulator;
    machine_set_listener(emulator->machine, &ports->listener);
    return ports;
}

void ports_free(struct ports *ports)
{
    for (enum pw_port port = PW_PORT_PRINTER; port <= PW_PORT_TAPE; port++)
        ports_connect(ports, port, NULL, NULL, NULL);
    machine_set_listener(ports->emulator->machine, NULL);
    uef_writer_free(&ports->tape);
    free(ports);
}

void ports_plug_in(struct ports *ports)
{
    struct emulator *emulator = ports->emulator;
    bool is_wanted = ports->connections[PW_PORT_PRINTER].take || ports->connections[PW_PORT_SERIAL].take;
    if (is_wanted && !machine_state(emulator->machine)->has_peripherals && !history_is_replaying(emulator->history))
        emulator_input(emulator, INPUT_PERIPHERALS, 0, 0);
}

bool ports_connect(struct ports *ports, enum pw_port port, pw_port_function *take, void *context,
                   struct pw_error *error)
{
    struct connection *connection = &ports->connections[port];
    if (port == PW_PORT_TAPE && connection->take) {
        AUTO_BUFFER chunks = {0};
        uef_writer_stop(&ports->tape, machine_cycles(ports->emulator->machine), &chunks);
        give(ports, port, buffer_bytes(&chunks));
    }
    if (port == PW_PORT_TAPE)
        ports->tape.baud = 0;
    bool is_whole = !connection->file || host_stream_flush(connection->file, error);
    host_stream_close(connection->file);
    *connection = (struct connection){.take = take, .context = context};
    if (take)
        ports_plug_in(ports);
    return is_whole;
}

static void write_to_file(void *file, const uint8_t *bytes, size_t size)
{
    host_stream_write(file, (struct bytes){bytes, size});
}

static bool may_hold_tape(const char *path, struct pw_error *error)
{
    const char *extension = strrchr(path, '.');
    return (extension && ascii_equal(extension, ".uef")) ||
           error_set(error, PW_ERROR_USAGE, "%s: a tape is saved as UEF, so its name must end in .uef", path);
}

bool ports_connect_file(struct ports *ports, enum pw_port port, const char *path, struct pw_error *error)
{
    if (!path)
        return ports_connect(ports, port, NULL, NULL, error);
    if (port == PW_PORT_TAPE && !may_hold_tape(path, error))
        return false;
    struct host_stream *file = host_stream_open(ports->emulator->files, path, error);
    if (!file)
        return false;
    if (port == PW_PORT_TAPE)
        write_to_file(file, (const uint8_t *)PW_UEF_HEADER, PW_UEF_HEADER_SIZE);
    bool is_whole = ports_connect(ports, port, write_to_file, file, error);
    ports->connections[port].file = file;
    return is_whole;
}

bool ports_flush(struct ports *ports, struct pw_error *error)
{
    for (enum pw_port port = PW_PORT_PRINTER; port <= PW_PORT_TAPE; port++) {
        struct host_stream *file = ports->connections[port].file;
        if (file && !host_stream_flush(file, error)) {
            ports_connect(ports, port, NULL, NULL, NULL);
            return false;
        }
    }
    return true;
}
