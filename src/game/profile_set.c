#include "game/profile_set.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/host.h"
#include "base/text.h"
#include "game/disc_files.h"

#include <string.h>

#define EXTENSION ".ini"
#define NO_BREAK_SPACE "\xc2\xa0"
enum { HASH_DIGITS = 64 };

static const struct held_file *held_file(const struct profile_set *set, const char *name, bool is_users)
{
    for (size_t i = 0; i < arrlenu(set->held); i++)
        if (set->held[i].is_users == is_users && strcmp(set->held[i].name, name) == 0)
            return &set->held[i];
    return NULL;
}

bool profile_set_resource(const struct profile_set *set, const struct profile_file *file, const char *name,
                          size_t limit, struct buffer *contents, struct pw_error *error)
{
    const struct held_file *held = file->is_users ? held_file(set, name, true) : NULL;
    AUTO_FREE char *path = file->is_users && !held ? host_find_file(file->path, name) : NULL;
    if (path) {
        host_protect(set->protection, path, "a file that a profile needs");
        return host_read_file(path, limit, contents, error);
    }
    if (!held && !(held = held_file(set, name, false)))
        return error_set(error, PW_ERROR_FILE, "there is no file %s beside the profile", name);
    buffer_append(contents, held->bytes.data, held->bytes.size);
    return true;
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
    AUTO_FREE char *copy = text_copy(value);
    bool in_quotes = false;
    for (char *at = copy; *at; at++) {
        in_quotes ^= *at == '"' && (at == copy || at[-1] != '\\');
        if (!in_quotes && ascii_is_space(*at) && at[1] == '#') {
            *at = '\0';
            break;
        }
    }
    char *bare = text_trim(copy);
    char *closing = *bare == '"' ? strchr(bare + 1, '"') : NULL;
    bool is_quoted = closing && !closing[1] && !ascii_equal(section, "controls");
    if (is_quoted)
        *closing = '\0';
    return taker->take(taker->context, section, name, bare + is_quoted, error);
}

void profile_file_parse(const struct profile_file *file, ini_file_function *take, void *context,
                        struct buffer *problems)
{
    ini_file_parse(file->path, file->text, take_bare_value, &(struct taker){take, context}, problems);
}

struct reading {
    const struct profile_set *set;
    struct profile_file *file;
    bool is_too_new;
};

static char *in_lower_case(const char *text)
{
    char *lower = text_copy(text);
    for (char *at = lower; *at; at++)
        *at = ascii_lower(*at);
    return lower;
}

static bool take_wanted(struct reading *reading, const char *label, const char *value, bool is_track,
                        struct pw_error *error)
{
    AUTO_FREE char *hash = in_lower_case(value);
    if (text_ends_with(hash, ".ssd")) {
        AUTO_BUFFER image = {0};
        free(memory_take(&hash));
        if (!profile_set_resource(reading->set, reading->file, value, DISC_FILES_IMAGE_LIMIT, &image, error) ||
            !(hash = disc_files_hash_longest(value, buffer_bytes(&image), error)))
            return false;
    }
    if (strlen(hash) != HASH_DIGITS || strspn(hash, "0123456789abcdef") != HASH_DIGITS)
        return error_set(error, PW_ERROR_FORMAT, "expected a SHA-256 hash, which is %d hex digits", HASH_DIGITS);
    struct wanted_file wanted = {text_copy(label), memory_take(&hash), is_track};
    arrput(reading->file->wanted, wanted);
    return true;
}

static bool take_version(struct reading *reading, const char *value, struct pw_error *error)
{
    unsigned long version = value[strspn(value, "0123456789")] ? 0 : strtoul(value, NULL, 10);
    if (version == 0)
        return error_set(error, PW_ERROR_FORMAT, "the version should be %d", PROFILE_VERSION);
    reading->is_too_new |= version > PROFILE_VERSION;
    return version <= PROFILE_VERSION ||
           error_set(error, PW_ERROR_VERSION,
                     "this profile is version %s but this build reads up to %d; update pitwall", value,
                     PROFILE_VERSION);
}

static char *profile_name(const char *file_name)
{
    char *name = in_lower_case(file_name);
    if (text_ends_with(name, EXTENSION))
        name[strlen(name) - strlen(EXTENSION)] = '\0';
    return name;
}

static bool take_identity(void *context, const char *section, const char *name, const char *value,
                          struct pw_error *error)
{
    struct reading *reading = context;
    if (reading->is_too_new)
        return true;
    if (ascii_equal(section, "files") || ascii_equal(section, "tracks"))
        return take_wanted(reading, name, value, ascii_equal(section, "tracks"), error);
    if (ascii_equal(section, "profile") && ascii_equal(name, "version"))
        return take_version(reading, value, error);
    if (ascii_equal(section, "profile") && ascii_equal(name, "inherits")) {
        free(reading->file->parent);
        reading->file->parent = profile_name(value);
    }
    return true;
}

static bool names_a_game(const struct profile_file *file)
{
    for (size_t i = 0; i < arrlenu(file->wanted); i++)
        if (!file->wanted[i].is_track)
            return true;
    return false;
}

static void clear_file(struct profile_file *file)
{
    for (size_t i = 0; i < arrlenu(file->wanted); i++) {
        free(file->wanted[i].label);
        free(file->wanted[i].hash);
    }
    arrfree(file->wanted);
    free(file->name);
    free(file->path);
    free(file->text);
    free(file->parent);
}

/* Text that is pasted from a web page has such spaces. */
static void make_spaces_plain(char *text)
{
    char *end = text;
    for (; *text; text++) {
        bool is_space = *text == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1];
        text += is_space;
        *end++ = (char)(is_space ? ' ' : *text);
    }
    *end = '\0';
}

static void add_file(struct profile_set *set, const char *path, struct held_file source, struct buffer *problems)
{
    struct pw_error error;
    char *text = text_decode(source.bytes.data, source.bytes.size, &error);
    if (!text) {
        buffer_printf(problems, "%s: %s\n", path, error.message);
        return;
    }
    make_spaces_plain(text);
    struct profile_file file = {
        .name = profile_name(source.name), .path = text_copy(path), .text = text, .is_users = source.is_users};
    struct reading reading = {.set = set, .file = &file};
    profile_file_parse(&file, take_identity, &reading, problems);
    AUTO_FREE char *built_in_name = text_format("%s" EXTENSION, file.name);
    if (file.is_users && !file.parent && !names_a_game(&file) && held_file(set, built_in_name, false))
        file.parent = text_copy(file.name);
    if (reading.is_too_new)
        clear_file(&file);
    else
        arrput(set->files, file);
}

bool profile_set_is_profile(const char *file_name)
{
    AUTO_FREE char *lower = in_lower_case(file_name);
    return lower[0] != '.' && text_ends_with(lower, EXTENSION);
}

static void add_held(struct profile_set *set, bool is_users, struct buffer *problems)
{
    for (size_t i = 0; i < arrlenu(set->held); i++)
        if (set->held[i].is_users == is_users && profile_set_is_profile(set->held[i].name))
            add_file(set, set->held[i].name, set->held[i], problems);
}

static void note_name(void *context, const char *name, bool is_folder)
{
    char ***names = context;
    (void)is_folder; /* Reading it will say so. */
    if (profile_set_is_profile(name))
        arrput(*names, text_copy(name));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_from_folder(struct profile_set *set, const char *folder, const char *name, struct buffer *problems)
{
    AUTO_FREE char *path = text_format("%s/%s", folder, name);
    AUTO_BUFFER contents = {0};
    struct pw_error error;
    host_protect(set->protection, path, "a profile");
    if (host_read_file(path, PROFILE_SIZE_LIMIT, &contents, &error))
        add_file(set, path, (struct held_file){name, buffer_bytes(&contents), true}, problems);
    else
        buffer_printf(problems, "%s\n", error.message);
}

static void add_folder(struct profile_set *set, const char *folder, struct buffer *problems)
{
    AUTO_ARRAY char **names = NULL;
    host_list_folder(folder, note_name, &names);
    if (names)
        qsort(names, arrlenu(names), sizeof *names, compare_names);
    for (size_t i = 0; i < arrlenu(names); i++) {
        if (i < PROFILE_COUNT_LIMIT)
            add_from_folder(set, folder, names[i], problems);
        else if (i == PROFILE_COUNT_LIMIT)
            buffer_printf(problems, "%s: only the first %d profiles are read\n", folder, PROFILE_COUNT_LIMIT);
        free(names[i]);
    }
}

/* A user's file hides the built-in one of its name from all but itself. */
static const struct profile_file *file_named(const struct profile_set *set, const char *name,
                                             const struct profile_file *heir)
{
    for (size_t i = 0; i < arrlenu(set->files); i++)
        if (&set->files[i] != heir && strcmp(set->files[i].name, name) == 0)
            return &set->files[i];
    return NULL;
}

static bool follow_parents(const struct profile_set *set, const struct profile_file *file, struct profile_chain *chain,
                           struct pw_error *error)
{
    for (unsigned counted = 0; chain->length < COUNT_OF(chain->links);) {
        counted += file->is_users || chain->length == 0 || chain->links[chain->length - 1]->is_users;
        if (counted > PROFILE_CHAIN_LIMIT)
            break;
        chain->links[chain->length++] = file;
        const char *parent = file->parent;
        if (!parent)
            return true;
        if (!(file = file_named(set, parent, file)))
            return error_set(error, PW_ERROR_FORMAT, "there is no profile \"%s\" to inherit from", parent);
    }
    return error_set(error, PW_ERROR_LIMIT, "it inherits in a circle, or through more than %d profiles",
                     PROFILE_CHAIN_LIMIT);
}

struct profile_chain profile_set_chain(const struct profile_set *set, const struct profile_file *file)
{
    struct profile_chain chain = {0};
    if (file_named(set, file->name, NULL) == file)
        follow_parents(set, file, &chain, NULL);
    return chain;
}

struct profile_set *profile_set_new(const struct held_file *held, const char *users_folder,
                                    struct host_files *protection, struct buffer *problems)
{
    struct profile_set *set = memory_new(sizeof *set);
    *set = (struct profile_set){.held = held, .protection = protection};
    add_held(set, true, problems);
    if (users_folder)
        add_folder(set, users_folder, problems);
    add_held(set, false, problems);
    for (size_t i = 0; i < arrlenu(set->files); i++) {
        const struct profile_file *file = &set->files[i];
        struct pw_error error;
        if (!follow_parents(set, file, &(struct profile_chain){0}, &error) && file->is_users)
            buffer_printf(problems, "%s: %s\n", file->path, error.message);
    }
    return set;
}

void profile_set_free(struct profile_set *set)
{
    if (!set)
        return;
    for (size_t i = 0; i < arrlenu(set->files); i++)
        clear_file(&set->files[i]);
    arrfree(set->files);
    free(set);
}
