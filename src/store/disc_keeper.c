#include "store/disc_keeper.h"

#include "host/file.h"
#include "store/kept_discs.h"
#include "store/lock.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <pitwall/catalogues.h>
#include <string.h>
#include <unistd.h>

/* One for each of the machine's discs, by its number. Its home is the file that it is written to. */
struct record {
    const char *name;
    struct pw_image *original;
    char *source;                  /* the file that it came from, if any */
    char *stem;                    /* of its home in the data folder, in a window */
    char *borrowed;                /* the kept disc of another name that it started as */
    char *copy;                    /* its home if it has no other */
    uint64_t saved, copied;        /* the second while its file cannot be written */
    uint64_t saved_with_unsaved;   /* what was written for `saved` */
    struct pw_image *base;         /* the disc as it was last saved, or first came */
    GBytes *at_home;               /* what was then in its home; NULL if that had more, from another run */
    GPtrArray *undone, *set_aside; /* of images */
    bool came_back;                /* with what was kept, which is yet to be said */
    bool was_written;
};

struct disc_keeper {
    struct pw_machine *machine;
    struct keeping keeping;
    GPtrArray *records;
    bool has_dropped_writes;
};

static void remark(const struct disc_keeper *keeper, const char *format, ...) PRINTF_LIKE(2);
static void remark(const struct disc_keeper *keeper, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    keeper->keeping.remark(keeper->keeping.context, g_strchomp(text));
}

static void free_image(void *image)
{
    pw_image_free(image);
}

static void free_record(void *pointer)
{
    struct record *record = pointer;
    pw_image_free(record->original);
    pw_image_free(record->base);
    g_free(record->source);
    g_free(record->stem);
    g_free(record->borrowed);
    g_free(record->copy);
    g_bytes_unref(record->at_home);
    g_ptr_array_unref(record->undone);
    g_ptr_array_unref(record->set_aside);
    g_free(record);
}

static struct record *add_record(struct disc_keeper *keeper)
{
    struct record *record = g_new0(struct record, 1);
    record->undone = g_ptr_array_new_with_free_func(free_image);
    record->set_aside = g_ptr_array_new_with_free_func(free_image);
    g_ptr_array_add(keeper->records, record);
    return record;
}

static void set_at_home(struct record *record, const struct pw_image *image)
{
    g_bytes_unref(record->at_home);
    record->at_home = image ? g_bytes_new(image_bytes(image).data, image_bytes(image).size) : NULL;
}

static bool is_at_home(const struct record *record, struct bytes bytes)
{
    g_autoptr(GBytes) wrapped = g_bytes_new_static(bytes.data, bytes.size);
    return record->at_home && g_bytes_equal(record->at_home, wrapped);
}

static bool writes_back(const struct disc_keeper *keeper, const struct record *record)
{
    return keeper->keeping.write_back && record->source;
}

static bool keeps_anything(const struct disc_keeper *keeper)
{
    return keeper->keeping.write_back || keeper->keeping.in_window;
}

/* Discs arriving */

/* A state from an earlier run may hold the very disc that was written back to one of this run's files. */
static void take_over_source(struct disc_keeper *keeper, struct record *stranger)
{
    struct pw_disc disc;
    for (unsigned i = 0; i + 1 < keeper->records->len && !stranger->source; i++) {
        struct record *known = keeper->records->pdata[i];
        if (writes_back(keeper, known) && is_at_home(known, image_bytes(stranger->base)) &&
            pw_get_disc(keeper->machine, i, &disc) && disc.drive < 0 && disc.furthest == known->saved) {
            stranger->source = g_steal_pointer(&known->source);
            set_at_home(stranger, stranger->base);
        }
    }
}

/* Completes the records of discs that have gone in since, and adds those of discs that came with states. */
static void meet_discs(struct disc_keeper *keeper)
{
    struct pw_disc disc;
    for (unsigned i = 0; pw_get_disc(keeper->machine, i, &disc); i++) {
        bool is_stranger = i == keeper->records->len;
        struct record *record = is_stranger ? add_record(keeper) : keeper->records->pdata[i];
        if (record->saved)
            continue;
        record->name = disc.name;
        record->saved = disc.first;
        if (!keeps_anything(keeper))
            continue;
        record->original = pw_disc_image(keeper->machine, disc.original, NULL);
        record->base = pw_disc_image(keeper->machine, writes_back(keeper, record) ? disc.original : disc.first, NULL);
        if (is_stranger && keeper->keeping.in_window) {
            g_autofree char *folder = kept_folder(record->original);
            record->stem = kept_stem(folder, disc.name);
            set_at_home(record, record->base);
        }
        if (is_stranger)
            take_over_source(keeper, record);
    }
}

static bool is_home_of_another(const struct disc_keeper *keeper, const struct record *own, const char *path)
{
    for (unsigned i = 0; i < keeper->records->len; i++) {
        const struct record *record = keeper->records->pdata[i];
        if (record != own && record->source && record->stem && g_str_has_prefix(path, record->stem) &&
            strrchr(path, '.') == path + strlen(record->stem))
            return true;
    }
    return false;
}

/* Equal discs in one run stay apart, each under its own name. One that has nothing under its name is a copy of the
 * newest, or that same file renamed. */
static void bring_back(struct disc_keeper *keeper, struct record *record, struct pw_disc_offer *offer)
{
    g_autofree char *folder = kept_folder(offer->image), *stem = kept_stem(folder, pw_image_name(offer->image));
    for (unsigned number = 1; !record->stem; number++) {
        g_autofree char *numbered = number == 1 ? g_strdup(stem) : g_strdup_printf("%s~%u", stem, number);
        g_autofree char *any_format = g_strconcat(numbered, ".", NULL);
        record->stem = is_home_of_another(keeper, record, any_format) ? NULL : g_steal_pointer(&numbered);
    }
    if (keeper->keeping.fresh)
        return;
    g_autofree char *own = kept_find(record->stem);
    g_autoptr(GPtrArray) all = kept_list(folder);
    for (unsigned i = 0; i < all->len && !own && !record->borrowed; i++)
        if (!is_home_of_another(keeper, record, all->pdata[i]))
            record->borrowed = g_strdup(all->pdata[i]);
    struct pw_error error;
    if ((own || record->borrowed) && !(offer->kept = kept_read(own ? own : record->borrowed, offer->image, &error)))
        remark(keeper, "%s; starting from %s as it is", error.message, pw_image_name(offer->image));
    record->came_back = offer->kept;
    if (!writes_back(keeper, record))
        set_at_home(record, offer->kept);
}

static bool can_write_back(struct disc_keeper *keeper, const struct pw_disc_offer *offer, const char *source,
                           struct pw_error *error)
{
    if (pw_image_is_packed(offer->image))
        return error_set(error, PW_ERROR_USAGE,
                         "%s: cannot write back into a zip, gzip, MMB or BASIC file; unpack it first", offer->path);
    if (strcmp(pw_image_format(offer->image), "fsd") == 0)
        return error_set(error, PW_ERROR_USAGE, "%s: cannot write back to FSD; `pitwall disc convert` makes it .hfe",
                         offer->path);
    if (access(offer->path, W_OK) != 0)
        return error_set(error, PW_ERROR_FILE, "%s: cannot write back: %s", offer->path, g_strerror(errno));
    struct pw_disc disc;
    for (unsigned i = 0; pw_get_disc(keeper->machine, i, &disc); i++)
        if (disc.drive == !offer->drive && g_strcmp0(((struct record *)keeper->records->pdata[i])->source, source) == 0)
            return error_set(error, PW_ERROR_USAGE, "%s: cannot write back from both drives; it is already in drive %d",
                             offer->path, disc.drive);
    return true;
}

/* Writing back changes a file, so its disc is known by what was last written there. */
static unsigned number_written_to(const struct disc_keeper *keeper, const struct pw_disc_offer *offer,
                                  const char *source)
{
    for (unsigned i = 0; i < keeper->records->len; i++) {
        const struct record *record = keeper->records->pdata[i];
        if (g_strcmp0(record->source, source) == 0 && is_at_home(record, image_bytes(offer->image)))
            return i;
    }
    return offer->unused_number;
}

static bool admit(void *context, struct pw_disc_offer *offer, struct pw_error *error)
{
    struct disc_keeper *keeper = context;
    meet_discs(keeper);
    g_autofree char *source = offer->path ? file_resolve(offer->path) : NULL;
    if (source && keeper->keeping.write_back) {
        if (!can_write_back(keeper, offer, source, error))
            return false;
        offer->number = number_written_to(keeper, offer, source);
    }
    if (offer->number != offer->unused_number)
        return true;
    struct record *record = add_record(keeper);
    record->source = g_steal_pointer(&source);
    if (writes_back(keeper, record))
        set_at_home(record, offer->image);
    if (keeper->keeping.in_window)
        bring_back(keeper, record, offer);
    return true;
}

struct disc_keeper *disc_keeper_new(struct pw_machine *machine, struct keeping keeping)
{
    struct disc_keeper *keeper = g_new(struct disc_keeper, 1);
    *keeper = (struct disc_keeper){machine, keeping, g_ptr_array_new_with_free_func(free_record), false};
    pw_set_disc_hook(machine, admit, keeper);
    return keeper;
}

void disc_keeper_free(struct disc_keeper *keeper)
{
    if (keeper)
        g_ptr_array_unref(keeper->records);
    g_free(keeper);
}

/* Writing them */

static bool write_copy(struct disc_keeper *keeper, struct record *record, const struct pw_image *ours,
                       struct pw_error *error)
{
    if (record->copy && g_str_has_suffix(record->copy, strrchr(pw_image_name(ours), '.')))
        return image_write(record->copy, ours, error);
    g_free(record->copy);
    if ((record->copy = kept_set_aside(record->name, pw_image_name(ours), image_bytes(ours), error)))
        remark(keeper, "%s was written to; keeping the changed disc as %s", record->name, record->copy);
    return record->copy;
}

/* Another run may have added files meanwhile. They stay, unless the two cannot be joined; then so does the file. */
static bool write_source(struct disc_keeper *keeper, struct record *record, uint64_t condition, struct pw_error *error)
{
    AUTO_FREE char *left_out = NULL;
    g_autoptr(Image) ours = pw_disc_image(keeper->machine, condition, &left_out);
    AUTO_LOCK lock = file_lock(record->source);
    g_autoptr(Image) theirs = pw_image_read(record->source, pw_image_format(ours), NULL, NULL);
    bool is_untouched = theirs && is_at_home(record, image_bytes(theirs));
    g_autoptr(Image) merged =
        is_untouched || pw_image_is_packed(theirs) ? NULL : pw_image_merge(record->base, ours, theirs);
    if (!is_untouched && !pw_image_holds(merged, theirs, record->base))
        return error_set(error, PW_ERROR_FILE, "%s: cannot write back: something else has changed or moved it",
                         record->source);
    if (!image_write(record->source, merged ? merged : ours, error))
        return false;
    set_at_home(record, merged ? NULL : ours);
    if (left_out)
        remark(keeper, "%s: %s", record->source, left_out);
    return true;
}

static bool is_blank(const struct pw_image *image)
{
    struct pw_catalogue *catalogue = pw_catalogue_read(image, 0, NULL);
    bool has_files = catalogue && catalogue->file_count > 0;
    pw_catalogue_free(catalogue);
    return !has_files;
}

/* Copies of a game are one disc, which now goes by this name. Blank discs are many, that happen to be alike. */
static void give_back_borrowed(const struct disc_keeper *keeper, struct record *record)
{
    g_autofree char *path = g_steal_pointer(&record->borrowed);
    g_autoptr(Image) now = path ? kept_read(path, record->original, NULL) : NULL;
    if (now && is_at_home(record, image_bytes(now)) && !is_blank(record->original) &&
        !is_home_of_another(keeper, record, path))
        g_unlink(path);
}

/* Another window, or an earlier run than a fresh one, may have left files here. They stay, or else are set aside. */
static bool write_kept(struct disc_keeper *keeper, struct record *record, const struct pw_image *ours,
                       struct pw_error *error)
{
    g_autofree char *folder = g_path_get_dirname(record->stem);
    if (!kept_make_folder(folder, error))
        return false;
    AUTO_LOCK lock = file_lock(folder);
    g_autofree char *old_path = kept_find(record->stem);
    AUTO_BUFFER old = {0};
    if (old_path && !host_read_file(old_path, MEGABYTES(64), &old, error))
        return false;
    bool is_untouched = !old_path || is_at_home(record, buffer_bytes(&old));
    g_autoptr(Image) theirs = is_untouched ? NULL : kept_parse(old_path, buffer_bytes(&old), record->original, NULL);
    g_autoptr(Image) merged = pw_image_merge(record->base, ours, theirs);
    /* Without a merge, what both started from is only safe where ours still has it. */
    if (!is_untouched && !pw_image_holds(merged ? merged : ours, theirs, merged ? record->base : record->original)) {
        g_autofree char *aside = kept_set_aside(record->name, old_path, buffer_bytes(&old), error);
        if (!aside)
            return false;
        remark(keeper, "%s: what another run saved is now in %s", record->name, aside);
    }
    g_autofree char *path = g_strconcat(record->stem, strrchr(pw_image_name(ours), '.'), NULL);
    if (!image_write(path, merged ? merged : ours, error))
        return false;
    if (old_path && strcmp(old_path, path) != 0)
        g_unlink(old_path);
    give_back_borrowed(keeper, record);
    set_at_home(record, merged ? NULL : ours);
    if (!record->was_written)
        remark(keeper, "%s: what is saved to it is kept for next time", record->name);
    return true;
}

static bool is_held(const struct record *record, const struct pw_image *undone, const struct pw_image *present)
{
    for (unsigned i = 0; i < record->set_aside->len; i++)
        if (pw_image_holds(record->set_aside->pdata[i], undone, record->original))
            return true;
    return pw_image_holds(present, undone, record->original);
}

/* Sets aside what a rewind or a restore has undone. What cannot be written yet waits in `undone`. */
static bool save_undone(struct disc_keeper *keeper, struct record *record, uint64_t condition, struct pw_error *error)
{
    g_autoptr(Image) present = record->undone->len ? pw_disc_image(keeper->machine, condition, NULL) : NULL;
    for (; record->undone->len > 0; g_ptr_array_remove_index(record->undone, 0)) {
        const struct pw_image *undone = record->undone->pdata[0];
        if (is_held(record, undone, present))
            continue;
        g_autofree char *path = kept_set_aside(record->name, pw_image_name(undone), image_bytes(undone), error);
        if (!path)
            return false;
        remark(keeper, "%s has gone back to before it was written to; the later disc is kept as %s", record->name,
               path);
        g_ptr_array_add(record->set_aside, g_steal_pointer(&record->undone->pdata[0]));
    }
    return true;
}

static bool save_disc(struct disc_keeper *keeper, unsigned number, const struct pw_disc *disc, bool finally,
                      struct pw_error *error)
{
    struct record *record = keeper->records->pdata[number];
    uint64_t condition = disc->present;
    bool is_rewound = condition != disc->furthest;
    if (finally && is_rewound && disc->furthest != disc->first)
        g_ptr_array_add(record->undone, pw_disc_image(keeper->machine, disc->furthest, NULL));
    for (uint64_t undone; (undone = pw_take_undone(keeper->machine, number));)
        g_ptr_array_add(record->undone, pw_disc_image(keeper->machine, undone, NULL));
    if (!save_undone(keeper, record, condition, error))
        return false;
    if (is_rewound && !finally)
        return true;
    /* What the game had yet to save stays until there is something newer, even if it has been rewound. */
    condition = pw_disc_with_unsaved(keeper->machine, number);
    if (disc->present == record->saved && (condition == disc->present || condition == record->saved_with_unsaved))
        return true;

    g_autoptr(Image) ours = pw_disc_image(keeper->machine, condition, NULL);
    if (writes_back(keeper, record)) {
        if (!write_source(keeper, record, condition, error)) {
            if (record->copied != condition && write_copy(keeper, record, ours, NULL))
                record->copied = condition;
            return false;
        }
    } else if (!(record->stem ? write_kept : write_copy)(keeper, record, ours, error)) {
        return false;
    }
    pw_image_free(record->base);
    record->base = g_steal_pointer(&ours);
    record->saved = disc->present;
    record->saved_with_unsaved = condition;
    record->was_written = true;
    return true;
}

bool disc_keeper_save(struct disc_keeper *keeper, bool finally, struct pw_error *error)
{
    meet_discs(keeper);
    bool all_saved = true;
    struct pw_disc disc;
    for (unsigned i = 0; pw_get_disc(keeper->machine, i, &disc); i++) {
        struct record *record = keeper->records->pdata[i];
        if (record->came_back)
            remark(keeper, "%s has what was saved to it before; --fresh leaves that out", disc.name);
        record->came_back = false;
        if (keeps_anything(keeper) && (finally || !disc.is_busy)) {
            all_saved &= save_disc(keeper, i, &disc, finally, error);
        } else if (!keeps_anything(keeper) && !keeper->has_dropped_writes &&
                   (disc.furthest != disc.first || pw_take_undone(keeper->machine, i))) {
            keeper->has_dropped_writes = true;
            remark(keeper, "%s was written to, but a headless run drops that unless it has --write-back", disc.name);
        }
    }
    return all_saved;
}
