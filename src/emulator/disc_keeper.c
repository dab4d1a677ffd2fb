#include "emulator/disc_keeper.h"

#include "emulator/emulator.h"
#include "host/file.h"
#include "machine/state.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct kept_disc {
    GArray *labels;                /* all that it has gone in as */
    uint64_t first, latest, saved; /* ids on the shelf */
    char *source;                  /* the file that it came from, if any */
    GBytes *in_source;             /* what that holds, unless someone else has changed it */
    char *copy;                    /* its file in the data folder, once it has one */
};

struct disc_keeper {
    struct emulator *emulator;
    GPtrArray *discs;
    bool write_back, keep_copies;
};

static void free_disc(void *pointer)
{
    struct kept_disc *disc = pointer;
    g_array_unref(disc->labels);
    g_bytes_unref(disc->in_source);
    g_free(disc->source);
    g_free(disc->copy);
    g_free(disc);
}

struct disc_keeper *disc_keeper_new(struct emulator *emulator)
{
    struct disc_keeper *keeper = g_new0(struct disc_keeper, 1);
    keeper->emulator = emulator;
    keeper->discs = g_ptr_array_new_with_free_func(free_disc);
    return keeper;
}

void disc_keeper_free(struct disc_keeper *keeper)
{
    g_ptr_array_unref(keeper->discs);
    g_free(keeper);
}

void disc_keeper_set_policy(struct disc_keeper *keeper, bool write_back, bool keep_copies)
{
    keeper->write_back = write_back;
    keeper->keep_copies = keep_copies || write_back;
}

static struct disc_shelf *shelf_of(const struct disc_keeper *keeper)
{
    return machine_disc_shelf(keeper->emulator->machine);
}

static const struct floppy *floppy_of(const struct disc_keeper *keeper)
{
    return &machine_state(keeper->emulator->machine)->floppy;
}

static GBytes *exported(const struct disc_keeper *keeper, uint64_t id, GString *warnings)
{
    AUTO_BUFFER lines = {0};
    AUTO_IMAGE(image);
    image = disc_shelf_export(shelf_of(keeper), id, &lines);
    g_string_append(warnings, buffer_text(&lines));
    return g_bytes_new(image.bytes.data, image.bytes.size);
}

/* Which disc is which */

static struct kept_disc *add_disc(struct disc_keeper *keeper, uint64_t id)
{
    struct kept_disc *disc = g_new0(struct kept_disc, 1);
    disc->labels = g_array_new(FALSE, FALSE, sizeof(struct disc_label));
    disc->first = disc->latest = disc->saved = id;
    g_ptr_array_add(keeper->discs, disc);
    return disc;
}

static struct disc_label label_in(const struct disc_keeper *keeper, unsigned drive)
{
    return (struct disc_label){floppy_of(keeper)->drives[drive].inserted, floppy_of(keeper)->drives[drive].twin};
}

static struct kept_disc *find_labelled(const struct disc_keeper *keeper, struct disc_label label)
{
    for (unsigned i = 0; i < keeper->discs->len; i++) {
        struct kept_disc *disc = keeper->discs->pdata[i];
        for (unsigned j = 0; j < disc->labels->len; j++) {
            struct disc_label own = g_array_index(disc->labels, struct disc_label, j);
            if (own.id == label.id && own.twin == label.twin)
                return disc;
        }
    }
    return NULL;
}

static bool is_in_other_drive(const struct disc_keeper *keeper, const struct kept_disc *disc, unsigned drive)
{
    return find_labelled(keeper, label_in(keeper, !drive)) == disc;
}

/* A state from an earlier run may hold the very disc that was written back to one of this run's files. */
static struct kept_disc *adopt_stranger(struct disc_keeper *keeper, unsigned drive)
{
    struct disc_label label = label_in(keeper, drive);
    uint64_t id = floppy_shelve(floppy_of(keeper), shelf_of(keeper), drive);
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(GBytes) bytes = exported(keeper, id, warnings);
    struct kept_disc *disc = NULL;
    for (unsigned i = 0; i < keeper->discs->len && !disc; i++) {
        struct kept_disc *known = keeper->discs->pdata[i];
        if (known->source && known->latest == known->saved && g_bytes_equal(known->in_source, bytes) &&
            !is_in_other_drive(keeper, known, drive))
            disc = known;
    }
    disc = disc ? disc : add_disc(keeper, id);
    disc->first = disc->latest = disc->saved = id;
    g_array_append_val(disc->labels, label);
    return disc;
}

void disc_keeper_note(struct disc_keeper *keeper)
{
    const struct floppy *floppy = floppy_of(keeper);
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++) {
        if (!floppy->drives[drive].disc)
            continue;
        struct kept_disc *disc = find_labelled(keeper, label_in(keeper, drive));
        disc = disc ? disc : adopt_stranger(keeper, drive);
        if (disc->latest != floppy_contents_hash(floppy, drive))
            disc->latest = floppy_shelve(floppy, shelf_of(keeper), drive);
    }
}

static bool check_writable(const struct disc_keeper *keeper, unsigned drive, const char *path, const char *source,
                           const struct image *image, struct pw_error *error)
{
    const struct kept_disc *other = find_labelled(keeper, label_in(keeper, !drive));
    if (image->packed)
        return error_set(error, PW_ERROR_USAGE, "%s: cannot write back into a zip or gzip file; unpack it first", path);
    if (access(path, W_OK) != 0)
        return error_set(error, PW_ERROR_FILE, "%s: cannot write back: %s", path, g_strerror(errno));
    if (other && g_strcmp0(other->source, source) == 0)
        return error_set(error, PW_ERROR_USAGE, "%s: cannot write back from both drives; it is already in drive %u",
                         path, !drive);
    return true;
}

static struct kept_disc *disc_for_file(struct disc_keeper *keeper, unsigned drive, const char *source, GBytes *bytes,
                                       uint64_t id)
{
    for (unsigned i = 0; source && i < keeper->discs->len; i++) {
        struct kept_disc *disc = keeper->discs->pdata[i];
        if (g_strcmp0(disc->source, source) == 0 && g_bytes_equal(disc->in_source, bytes) &&
            !is_in_other_drive(keeper, disc, drive))
            return disc;
    }
    struct kept_disc *disc = add_disc(keeper, id);
    disc->source = g_strdup(source);
    disc->in_source = source ? g_bytes_ref(bytes) : NULL;
    return disc;
}

bool disc_keeper_admit(struct disc_keeper *keeper, unsigned drive, const char *path, const struct image *image,
                       struct disc_label *label, struct pw_error *error)
{
    g_autofree char *source = path ? realpath(path, NULL) : NULL;
    disc_keeper_note(keeper);
    if (path && keeper->write_back && !check_writable(keeper, drive, path, source, image, error))
        return false;
    g_autoptr(GBytes) bytes = image ? g_bytes_new(image->bytes.data, image->bytes.size) : NULL;
    struct kept_disc *disc = disc_for_file(keeper, drive, source, bytes, label->id);
    for (*label = (struct disc_label){.id = disc->latest}; label->twin < DISC_TWINS; label->twin++) {
        const struct kept_disc *owner = find_labelled(keeper, *label);
        if (!owner)
            g_array_append_vals(disc->labels, label, 1);
        if (!owner || owner == disc)
            return true;
    }
    return error_set(error, PW_ERROR_LIMIT, "%s: a run takes no more than %d discs whose contents are equal",
                     path ? path : "the bundled game", DISC_TWINS);
}

static bool was_replaced_before(const struct disc_keeper *keeper, uint64_t id)
{
    for (unsigned i = 0; i < keeper->discs->len; i++) {
        const struct kept_disc *disc = keeper->discs->pdata[i];
        if (!disc->labels->len && disc->latest == id)
            return true;
    }
    return false;
}

void disc_keeper_after_restore(struct disc_keeper *keeper)
{
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++) {
        struct kept_disc *disc = find_labelled(keeper, label_in(keeper, drive));
        if (!disc || disc->latest == disc->first || disc->latest == floppy_contents_hash(floppy_of(keeper), drive) ||
            was_replaced_before(keeper, disc->latest))
            continue;
        /* The state has replaced a disc that was written to, which lives on as one of its own. */
        struct kept_disc *replaced = add_disc(keeper, disc->first);
        replaced->latest = disc->latest;
        if (disc->copy) {
            replaced->copy = g_steal_pointer(&disc->copy);
            replaced->saved = disc->saved;
            disc->saved = disc->first;
        }
    }
    disc_keeper_note(keeper);
}

/* Writing them */

/* Takes the first free number, so that an earlier run's copy is never replaced. */
static char *name_copy(const struct image *image, struct pw_error *error)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "pitwall", "discs", NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        error_set(error, PW_ERROR_FILE, "%s: %s", folder, g_strerror(errno));
        return NULL;
    }
    g_autofree char *stem = g_strdelimit(g_strdup(image->name), "/", '_');
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    for (unsigned number = 1;; number++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s-%u.%s", folder, stem, number, format_of(image->format)->extension);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
}

static bool write_bytes(const char *path, GBytes *bytes, struct pw_error *error)
{
    return file_replace(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool write_copy(struct disc_keeper *keeper, struct kept_disc *disc, GBytes *bytes, struct pw_error *error)
{
    if (disc->copy)
        return write_bytes(disc->copy, bytes, error);
    const struct image *image = disc_shelf_image(shelf_of(keeper), disc->latest);
    g_autofree char *path = name_copy(image, error);
    if (!path || !write_bytes(path, bytes, error))
        return false;
    emulator_notice(keeper->emulator, "%s was written to; keeping the changed disc as %s", image->name, path);
    disc->copy = g_steal_pointer(&path);
    return true;
}

static bool write_source(struct kept_disc *disc, GBytes *bytes, struct pw_error *error)
{
    g_autoptr(GBytes) found = file_read(disc->source, g_bytes_get_size(disc->in_source), NULL);
    if (!found || !g_bytes_equal(found, disc->in_source))
        return error_set(error, PW_ERROR_FILE, "%s: cannot write back: something else has changed or moved it",
                         disc->source);
    if (!write_bytes(disc->source, bytes, error))
        return false;
    g_bytes_unref(disc->in_source);
    disc->in_source = g_bytes_ref(bytes);
    return true;
}

static bool save_disc(struct disc_keeper *keeper, struct kept_disc *disc, bool finally, struct pw_error *error)
{
    bool to_source = keeper->write_back && disc->source;
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(GBytes) bytes = exported(keeper, disc->latest, warnings);
    if (!(to_source ? write_source(disc, bytes, error) : write_copy(keeper, disc, bytes, error))) {
        if (to_source && finally)
            write_copy(keeper, disc, bytes, NULL);
        return false;
    }
    if (warnings->len)
        emulator_notice(keeper->emulator, "%s: %s", to_source ? disc->source : disc->copy, warnings->str);
    disc->saved = disc->latest;
    return true;
}

bool disc_keeper_save(struct disc_keeper *keeper, bool finally, struct pw_error *error)
{
    if (!keeper->keep_copies || (!finally && floppy_is_busy(floppy_of(keeper))))
        return true;
    disc_keeper_note(keeper);
    bool all_saved = true;
    /* Newest first, so that a disc that a restore replaced has its copy before its file goes back. */
    for (unsigned i = keeper->discs->len; i-- > 0;) {
        struct kept_disc *disc = keeper->discs->pdata[i];
        if (disc->latest != disc->saved)
            all_saved &= save_disc(keeper, disc, finally, error);
    }
    return all_saved;
}
