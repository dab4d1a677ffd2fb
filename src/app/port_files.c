#include "app/port_files.h"

#include "host/file.h"
#include "store/own_files.h"

#include <errno.h>
#include <stdio.h>

enum { PORTS = PW_PORT_TAPE + 1 };

struct port_file {
    struct port_files *files;
    char *path;
    FILE *file;
    bool is_wanted;
};

struct port_files {
    struct port_file ports[PORTS];
    struct pw_machine *machine;
    const struct listener *listener;
    bool has_lost;
};

static bool open_port(struct port_file *port, const char *mode)
{
    port->file = fopen(port->path, mode);
    if (port->file && port == &port->files->ports[PW_PORT_TAPE])
        fwrite(PW_UEF_HEADER, 1, PW_UEF_HEADER_SIZE, port->file);
    return port->file;
}

/* A stream that went on after a gap would be wrong, so it ends there. */
static void give_up(struct port_file *port)
{
    listener_remark(port->files->listener, "%s: %s; nothing more is written there", port->path, g_strerror(errno));
    port->files->has_lost = true;
    port->is_wanted = false;
    if (port->file)
        fclose(memory_take(&port->file));
}

static void begin_kept_tape(struct port_file *port)
{
    g_autofree char *folder = own_path("tapes");
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%d-%H%M%S");
    g_mkdir_with_parents(folder, 0777);
    port->path = text_format("%s/%s.uef", folder, time);
    for (unsigned copy = 2; !open_port(port, "wbx") && errno == EEXIST; copy++) {
        free(port->path);
        port->path = text_format("%s/%s-%u.uef", folder, time, copy);
    }
    if (port->file)
        listener_remark(port->files->listener, "what is saved to tape is kept in %s", port->path);
    else
        give_up(port);
}

static void take(void *context, const uint8_t *bytes, size_t size)
{
    struct port_file *port = context;
    if (port->is_wanted && !port->path)
        begin_kept_tape(port);
    if (port->is_wanted && !port->file && !open_port(port, "wb"))
        give_up(port);
    if (port->file && fwrite(bytes, 1, size, port->file) != size)
        give_up(port);
}

struct port_files *port_files_open(const struct output_paths *paths, const struct listener *listener,
                                   struct pw_error *error)
{
    const char *given[PORTS] = {
        [PW_PORT_PRINTER] = paths->printer, [PW_PORT_SERIAL] = paths->serial, [PW_PORT_TAPE] = paths->tape};
    struct port_files *files = memory_new(sizeof *files);
    files->listener = listener;
    for (unsigned i = 0; i < PORTS; i++) {
        struct port_file *port = &files->ports[i];
        *port = (struct port_file){files, given[i] ? text_copy(given[i]) : NULL,
                                   .is_wanted = given[i] || (paths->in_window && i == PW_PORT_TAPE)};
        /* A tape is never replaced, so none is made until there is something on it. */
        if (given[i] && i != PW_PORT_TAPE && !open_port(port, "wb")) {
            file_fail_by_errno(given[i], error);
            port_files_close(files);
            return NULL;
        }
    }
    return files;
}

void port_files_connect(struct port_files *files, struct pw_machine *machine)
{
    struct pw_error error;
    for (enum pw_port port = PW_PORT_PRINTER; port <= PW_PORT_TAPE; port++) {
        if (files->machine && !pw_connect(files->machine, port, NULL, NULL, &error)) {
            listener_remark(files->listener, "%s", error.message);
            files->has_lost = true;
        }
        if (machine && files->ports[port].is_wanted)
            pw_connect(machine, port, take, &files->ports[port], NULL);
    }
    files->machine = machine;
}

bool port_files_flush(struct port_files *files)
{
    struct pw_error error;
    if (files->machine && !pw_flush_ports(files->machine, &error)) {
        listener_remark(files->listener, "%s; nothing more is written there", error.message);
        files->has_lost = true;
    }
    for (unsigned i = 0; i < PORTS; i++)
        if (files->ports[i].file && fflush(files->ports[i].file) != 0)
            give_up(&files->ports[i]);
    return !files->has_lost;
}

void port_files_close(struct port_files *files)
{
    for (unsigned i = 0; files && i < PORTS; i++) {
        if (files->ports[i].file)
            fclose(files->ports[i].file);
        free(files->ports[i].path);
    }
    free(files);
}
