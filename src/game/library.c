#include "game/library.h"

#include "media/dfs.h"

#include <string.h>

#define EXTENSION ".ini"
enum { HASH_DIGITS = 64 };

struct library {
    GHashTable *built_in;
    GPtrArray *files; /* the user's first */
};

struct wanted_file {
    char *label, *hash;
    bool is_track;
};

static void free_wanted(void *pointer)
{
    struct wanted_file *wanted = pointer;
    g_free(wanted->label);
    g_free(wanted->hash);
    g_free(wanted);
}

static void free_file(void *pointer)
{
    struct profile_file *file = pointer;
    g_free(file->name);
    g_free(file->path);
    g_free(file->text);
    g_free(file->parent);
    g_ptr_array_unref(file->wanted);
    g_free(file);
}

GBytes *library_resource(const struct library *library, const struct profile_file *file, const char *name, size_t limit,
                         struct pw_error *error)
{
    GBytes *built_in = g_hash_table_lookup(library->built_in, name);
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *path = g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (built_in && !(file->is_users && g_file_test(path, G_FILE_TEST_EXISTS)))
        return g_bytes_ref(built_in);
    return file_read(path, limit, error);
}

struct taker {
    ini_file_function *take;
    void *context;
};

/* Without a comment in the monitor's style, or quotes round the whole, which only [controls] has a use for. */
static bool take_bare_value(void *context, const char *section, const char *name, const char *value,
                            struct pw_error *error)
{
    const struct taker *taker = context;
    g_autofree char *bare = g_strdup(value);
    bool in_quotes = false;
    for (char *at = bare; *at; at++) {
        in_quotes ^= *at == '"' && (at == bare || at[-1] != '\\');
        if (!in_quotes && g_ascii_isspace(*at) && at[1] == '#') {
            *at = '\0';
            break;
        }
    }
    char *closing = *g_strchomp(bare) == '"' ? strchr(bare + 1, '"') : NULL;
    bool is_quoted = closing && !closing[1] && !is_word(section, "controls");
    if (is_quoted)
        *closing = '\0';
    return taker->take(taker->context, section, name, bare + is_quoted, error);
}

void library_parse(const struct profile_file *file, ini_file_function *take, void *context, GString *problems)
{
    g_autoptr(GString) text = g_string_new(file->text);
    g_string_replace(text, "\u00a0", " ", 0); /* as pasted from a web page */
    AUTO_BUFFER found = {0};
    ini_file_parse(file->path, text->str, take_bare_value, &(struct taker){take, context}, &found);
    g_string_append(problems, buffer_text(&found));
}

/* Reading what recognition needs. The rest of a file is read only if it fits a disc. */

struct reading {
    const struct library *library;
    struct profile_file *file;
    bool is_too_new;
};

static char *hash_longest_file(const struct reading *reading, const char *image_name, struct pw_error *error)
{
    AUTO_IMAGE(image);
    g_autoptr(GBytes) bytes = library_resource(reading->library, reading->file, image_name, IMAGE_SIZE_LIMIT, error);
    if (!bytes || !image_from_bytes(image_name, bytes, NULL, &image, error))
        return NULL;
    g_autoptr(Catalogue) catalogue = dfs_read(&image, 0, error);
    GBytes *longest = NULL;
    for (unsigned i = 0; catalogue && i < catalogue->files->len; i++) {
        const struct disc_file *file = catalogue_file(catalogue, i);
        if (file->bytes && (!longest || file->length > g_bytes_get_size(longest)))
            longest = file->bytes;
    }
    if (catalogue && !longest)
        error_set(error, PW_ERROR_FORMAT, "%s has no files", image_name);
    return longest ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, longest) : NULL;
}

static bool take_wanted(struct reading *reading, const char *label, const char *value, bool is_track,
                        struct pw_error *error)
{
    g_autofree char *hash = g_ascii_strdown(value, -1);
    if (g_str_has_suffix(hash, ".ssd")) {
        g_free(hash);
        if (!(hash = hash_longest_file(reading, value, error)))
            return false;
    }
    if (strlen(hash) != HASH_DIGITS || strspn(hash, "0123456789abcdef") != HASH_DIGITS)
        return error_set(error, PW_ERROR_FORMAT, "expected a SHA-256 hash, which is %d hex digits", HASH_DIGITS);
    struct wanted_file wanted = {g_strdup(label), g_steal_pointer(&hash), is_track};
    g_ptr_array_add(reading->file->wanted, g_memdup2(&wanted, sizeof wanted));
    return true;
}

static bool take_version(struct reading *reading, const char *value, struct pw_error *error)
{
    guint64 version;
    if (!g_ascii_string_to_unsigned(value, 10, 1, G_MAXUINT, &version, NULL))
        return error_set(error, PW_ERROR_FORMAT, "the version should be %d", PROFILE_VERSION);
    reading->is_too_new |= version > PROFILE_VERSION;
    return version <= PROFILE_VERSION ||
           error_set(error, PW_ERROR_VERSION,
                     "this profile is version %s but this build reads up to %d; update pitwall", value,
                     PROFILE_VERSION);
}

static char *profile_name(const char *file_name)
{
    char *name = g_ascii_strdown(file_name, -1);
    if (g_str_has_suffix(name, EXTENSION))
        name[strlen(name) - strlen(EXTENSION)] = '\0';
    return name;
}

static bool take_identity(void *context, const char *section, const char *name, const char *value,
                          struct pw_error *error)
{
    struct reading *reading = context;
    if (reading->is_too_new)
        return true;
    if (is_word(section, "files") || is_word(section, "tracks"))
        return take_wanted(reading, name, value, is_word(section, "tracks"), error);
    if (is_word(section, "profile") && is_word(name, "version"))
        return take_version(reading, value, error);
    if (is_word(section, "profile") && is_word(name, "inherits")) {
        g_free(reading->file->parent);
        reading->file->parent = profile_name(value);
    }
    return true;
}

static bool names_a_game(const struct profile_file *file)
{
    for (unsigned i = 0; i < file->wanted->len; i++)
        if (!((const struct wanted_file *)file->wanted->pdata[i])->is_track)
            return true;
    return false;
}

/* Takes over the text. */
static void add_file(struct library *library, const char *path, char *text, bool is_users, GString *problems)
{
    g_autofree char *file_name = g_path_get_basename(path);
    struct profile_file *file = g_new0(struct profile_file, 1);
    file->name = profile_name(file_name);
    file->path = g_strdup(path);
    file->text = text;
    file->is_users = is_users;
    file->wanted = g_ptr_array_new_with_free_func(free_wanted);
    struct reading reading = {.library = library, .file = file};
    library_parse(file, take_identity, &reading, problems);
    g_autofree char *built_in_name = g_strconcat(file->name, EXTENSION, NULL);
    if (is_users && !file->parent && !names_a_game(file) && g_hash_table_contains(library->built_in, built_in_name))
        file->parent = g_strdup(file->name);
    if (reading.is_too_new)
        free_file(file);
    else
        g_ptr_array_add(library->files, file);
}

static bool is_profile(const char *file_name)
{
    g_autofree char *lower = g_ascii_strdown(file_name, -1);
    return lower[0] != '.' && g_str_has_suffix(lower, EXTENSION);
}

static void add_users(struct library *library, const char *folder, GString *problems)
{
    g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
    GList *paths = NULL;
    for (const char *name; directory && (name = g_dir_read_name(directory));)
        if (is_profile(name))
            paths = g_list_prepend(paths, g_build_filename(folder, name, NULL));
    paths = g_list_sort(paths, (GCompareFunc)strcmp);
    unsigned count = 0;
    for (GList *path = paths; path; path = path->next) {
        if (count++ == PROFILE_COUNT_LIMIT) {
            g_string_append_printf(problems, "%s: only the first %d profiles are read\n", folder, PROFILE_COUNT_LIMIT);
            break;
        }
        struct pw_error error;
        char *text = text_read_file(path->data, PROFILE_SIZE_LIMIT, &error);
        if (text)
            add_file(library, path->data, text, true, problems);
        else
            g_string_append_printf(problems, "%s\n", error.message);
    }
    g_list_free_full(paths, g_free);
}

static void add_built_in(struct library *library, GString *problems)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(library->built_in), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next) {
        size_t size;
        const char *text = g_bytes_get_data(g_hash_table_lookup(library->built_in, name->data), &size);
        if (is_profile(name->data))
            add_file(library, name->data, g_strndup(text, size), false, problems);
    }
}

/* A user's file hides the built-in one of its name from all but itself. */
static const struct profile_file *file_named(const struct library *library, const char *name,
                                             const struct profile_file *heir)
{
    for (unsigned i = 0; i < library->files->len; i++) {
        const struct profile_file *file = library->files->pdata[i];
        if (file != heir && strcmp(file->name, name) == 0)
            return file;
    }
    return NULL;
}

static bool follow_parents(const struct library *library, const struct profile_file *file, struct match *match,
                           struct pw_error *error)
{
    while (match->length < PROFILE_CHAIN_LIMIT) {
        match->chain[match->length++] = file;
        const char *parent = file->parent;
        if (!parent)
            return true;
        if (!(file = file_named(library, parent, file)))
            return error_set(error, PW_ERROR_FORMAT, "there is no profile \"%s\" to inherit from", parent);
    }
    return error_set(error, PW_ERROR_LIMIT, "it inherits in a circle, or through more than %d profiles",
                     PROFILE_CHAIN_LIMIT);
}

struct library *library_new(GHashTable *built_in, const char *user_folder, GString *problems)
{
    struct library *library = g_new(struct library, 1);
    *library = (struct library){g_hash_table_ref(built_in), g_ptr_array_new_with_free_func(free_file)};
    add_users(library, user_folder, problems);
    add_built_in(library, problems);
    for (unsigned i = 0; i < library->files->len; i++) {
        const struct profile_file *file = library->files->pdata[i];
        struct pw_error error;
        if (!follow_parents(library, file, &(struct match){0}, &error) && file->is_users)
            g_string_append_printf(problems, "%s: %s\n", file->path, error.message);
    }
    return library;
}

void library_free(struct library *library)
{
    g_hash_table_unref(library->built_in);
    g_ptr_array_unref(library->files);
    g_free(library);
}

/* Matching */

/* A name will be typed in a star command, so it must be no more than a name. */
static bool can_be_typed(const char *name)
{
    for (; *name; name++)
        if (!g_ascii_isgraph(*name) || strchr("\"|`", *name))
            return false;
    return true;
}

static GHashTable *names_by_hash(const struct image *disc)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(Catalogue) catalogue = image_is_double_density(disc) ? NULL : dfs_read(disc, 0, NULL);
    for (unsigned i = 0; catalogue && i < catalogue->files->len; i++) {
        const struct disc_file *file = catalogue_file(catalogue, i);
        if (file->bytes && can_be_typed(file->name))
            g_hash_table_insert(names, g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file->bytes),
                                g_strdup(file->name + (g_str_has_prefix(file->name, "$.") ? 2 : 0)));
    }
    return names;
}

static void free_found(void *pointer)
{
    struct found_file *found = pointer;
    g_free(found->label);
    g_free(found->name);
    g_free(found);
}

void match_free(struct match *match)
{
    if (!match)
        return;
    g_ptr_array_unref(match->files);
    g_ptr_array_unref(match->tracks);
    g_free(match);
}

const char *match_file_name(const GPtrArray *found, const char *label)
{
    for (unsigned i = 0; i < found->len; i++) {
        const struct found_file *file = found->pdata[i];
        if (is_word(file->label, label))
            return file->name;
    }
    return NULL;
}

/* Whether every label of [files] has a file on the disc. A label that is given twice takes either hash. */
static bool find_files(struct match *match, GHashTable *names)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (unsigned link = match->length; link-- > 0;)
        g_ptr_array_extend(all, match->chain[link]->wanted, NULL, NULL);
    for (unsigned i = 0; i < all->len; i++) {
        const struct wanted_file *wanted = all->pdata[i];
        GPtrArray *found = wanted->is_track ? match->tracks : match->files;
        const char *name = g_hash_table_lookup(names, wanted->hash);
        if (name && !match_file_name(found, wanted->label))
            g_ptr_array_add(found, g_memdup2(&(struct found_file){g_strdup(wanted->label), g_strdup(name)},
                                             sizeof(struct found_file)));
    }
    for (unsigned i = 0; i < all->len; i++) {
        const struct wanted_file *wanted = all->pdata[i];
        if (!wanted->is_track && !match_file_name(match->files, wanted->label))
            return false;
    }
    return match->files->len > 0;
}

static bool is_partly_users(const struct match *match)
{
    for (unsigned link = 0; link < match->length; link++)
        if (match->chain[link]->is_users)
            return true;
    return false;
}

static bool is_better(const struct match *match, const struct match *other)
{
    if (is_partly_users(match) != is_partly_users(other))
        return is_partly_users(match);
    return match->files->len != other->files->len ? match->files->len > other->files->len
                                                  : match->length > other->length;
}

struct match *library_match(const struct library *library, const struct image *disc)
{
    g_autoptr(GHashTable) names = names_by_hash(disc);
    struct match *best = NULL;
    for (unsigned i = 0; i < library->files->len; i++) {
        const struct profile_file *file = library->files->pdata[i];
        struct match *match = g_new0(struct match, 1);
        match->files = g_ptr_array_new_with_free_func(free_found);
        match->tracks = g_ptr_array_new_with_free_func(free_found);
        follow_parents(library, file, match, NULL); /* What there is of a broken chain still applies. */
        bool wins = file_named(library, file->name, NULL) == file && find_files(match, names) &&
                    (!best || is_better(match, best));
        match_free(wins ? best : match);
        best = wins ? match : best;
    }
    return best;
}
