#define _DEFAULT_SOURCE // NOLINT: for d_type
#include "sdl/pages/listing.h"

#include "host/file.h"

#include <dirent.h>

static char *folded(const char *label)
{
    g_autofree char *lower = g_utf8_casefold(label, -1);
    g_autofree char *parted = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
    GString *plain = g_string_new(NULL);
    for (const char *at = parted; at && *at; at = g_utf8_next_char(at))
        if (!g_unichar_ismark(g_utf8_get_char(at)))
            g_string_append_unichar(plain, g_utf8_get_char(at));
    return g_string_free(plain, FALSE);
}

static void clear_entry(void *pointer)
{
    struct entry *entry = pointer;
    g_free(entry->name);
    g_free(entry->label);
    g_free(entry->order);
    g_free(entry->folded);
}

static void add(GArray *entries, enum entry_kind kind, const char *name, const char *label)
{
    struct entry entry = {kind, g_strdup(name), g_utf8_make_valid(label, -1), NULL, NULL};
    entry.folded = folded(entry.label);
    entry.order = g_utf8_collate_key_for_filename(entry.folded, -1);
    g_array_append_val(entries, entry);
}

static void add_member(void *entries, const char *member, const char *title)
{
    g_autofree char *label = g_strconcat(member, title ? "  " : NULL, title, NULL);
    add(entries, ENTRY_MEMBER, member, label);
}

static bool can_be_opened(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return pw_is_named_as_image(name) || g_str_has_suffix(lower, ".state") || g_str_has_suffix(lower, ".rec") ||
           g_str_has_suffix(lower, ".lap");
}

/* Asking about each file by itself would take seconds on a network's disc, so that is left for links and the like. */
static bool is_folder(const char *place, const struct dirent *found)
{
    if (found->d_type != DT_LNK && found->d_type != DT_UNKNOWN)
        return found->d_type == DT_DIR;
    g_autofree char *path = g_build_filename(place, found->d_name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool add_folder(GArray *entries, const char *place, bool all_files, struct pw_error *error)
{
    DIR *folder = opendir(place);
    if (!folder)
        return file_fail_by_errno(place, error);
    for (const struct dirent *found; (found = readdir(folder));) {
        enum entry_kind kind = is_folder(place, found) ? ENTRY_FOLDER : ENTRY_FILE;
        if (found->d_name[0] != '.' && (kind == ENTRY_FOLDER || all_files || can_be_opened(found->d_name)))
            add(entries, kind, found->d_name, found->d_name);
    }
    closedir(folder);
    return true;
}

static int in_order(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->order, b->order);
}

GArray *listing_read(const char *place, bool all_files, struct pw_error *error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
    g_array_set_clear_func(entries, clear_entry);
    if (!g_str_equal(place, "/"))
        add(entries, ENTRY_PARENT, "..", "Up a level");
    if (g_file_test(place, G_FILE_TEST_IS_REGULAR) ? !pw_list_members(place, NULL, 0, add_member, entries, error)
                                                   : !add_folder(entries, place, all_files, error))
        return NULL;
    g_array_sort(entries, in_order);
    return g_steal_pointer(&entries);
}

GArray *listing_filter(const GArray *entries, const char *filter)
{
    GArray *shown = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree char *plain = folded(filter);
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    for (guint i = 0; i < entries->len; i++) {
        const struct entry *entry = &g_array_index(entries, struct entry, i);
        bool fits = entry->kind != ENTRY_PARENT || !*filter;
        for (char **word = words; fits && *word; word++)
            fits = strstr(entry->folded, *word);
        if (fits)
            g_array_append_val(shown, i);
    }
    return shown;
}
