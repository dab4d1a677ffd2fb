#include "app/cmos_file.h"

#include "host/file.h"
#include "store/own_files.h"

#include <string.h>

static char *kept_path(void)
{
    return own_path("master.cmos");
}

/* Leaves it empty if there is no file. */
static bool read_kept(const char *path, struct buffer *settings, struct pw_error *error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    return host_read_file(path, MEGABYTES(1), settings, error) &&
           (settings->size == PW_CMOS_SIZE ||
            error_set(error, PW_ERROR_FORMAT, "%s: it is not %d bytes long", path, PW_CMOS_SIZE));
}

void cmos_file_load(struct pw_machine *machine, const struct listener *listener)
{
    if (!pw_get_cmos(machine, (uint8_t[PW_CMOS_SIZE]){0}))
        return;
    g_autofree char *path = kept_path();
    AUTO_BUFFER settings = {0};
    struct pw_error error;
    if (!read_kept(path, &settings, &error))
        listener_remark(listener, "%s; the Master starts with its usual settings", error.message);
    else if (settings.size)
        pw_set_cmos(machine, settings.data);
}

void cmos_file_watch(struct cmos_file *file, struct pw_machine *machine)
{
    file->is_watching = pw_get_cmos(machine, file->seen);
}

/* Only the bytes that changed are put over what is kept, which another window may have changed too. */
static bool keep(const uint8_t *before, const uint8_t *now, struct pw_error *error)
{
    g_autofree char *path = kept_path();
    g_autofree char *folder = g_path_get_dirname(path);
    AUTO_BUFFER kept = {0};
    g_mkdir_with_parents(folder, 0777);
    if (!read_kept(path, &kept, error))
        return false;
    if (!kept.size)
        buffer_append(&kept, now, PW_CMOS_SIZE);
    for (size_t i = 0; i < PW_CMOS_SIZE; i++)
        kept.data[i] = now[i] != before[i] ? now[i] : kept.data[i];
    return file_replace(path, kept.data, kept.size, error);
}

void cmos_file_save(struct cmos_file *file, struct pw_machine *machine, const struct listener *listener)
{
    uint8_t settings[PW_CMOS_SIZE];
    struct pw_error error;
    if (!file->is_watching || !pw_get_cmos(machine, settings) || memcmp(settings, file->seen, sizeof settings) == 0)
        return;
    if (!keep(file->seen, settings, &error))
        listener_remark(listener, "%s; the Master's settings are not kept", error.message);
    memcpy(file->seen, settings, sizeof settings);
}
