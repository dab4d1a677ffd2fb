#include "game/lap_rules.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "game/disc_files.h"

#include <string.h>

enum { TRACK_LIMIT = 100, SPAN_LIMIT = 500, LAST_RAM = 0x7fff, SHORTEST_HASH = 32, LONGEST_HASH = 64 };

static const char *const formula_names[LAP_FORMULA_COUNT] = {
    [LAP_COUNT] = "count",
    [LAP_CLOCK] = "clock",
    [LAP_TIME] = "time",
    [LAP_LENGTH] = "length",
    [LAP_DISTANCE] = "distance",
    [LAP_X] = "x",
    [LAP_Y] = "y",
    [LAP_AT] = "at",
    [LAP_WHEN] = "when",
    [LAP_SPOILED] = "spoiled",
    [LAP_DEMONSTRATION] = "demonstration",
    [LAP_AIDED] = "aided",
};

static bool compile(struct expression **place, const char *text, const struct scope *scope, struct pw_error *error)
{
    struct expression *expression = expression_compile(text, scope, error);
    if (expression) {
        expression_free(*place);
        *place = expression;
    }
    return expression;
}

static struct lap_track *find_track(struct lap_rules *rules, const char *name, struct pw_error *error)
{
    if (!*name)
        return &rules->every_track;
    for (size_t i = 0; i < arrlenu(rules->tracks); i++)
        if (ascii_equal(rules->tracks[i].name, name))
            return &rules->tracks[i];
    error_set(error, PW_ERROR_FORMAT, "no `track %s` comes before this line", name);
    return NULL;
}

static bool take_track(struct lap_rules *rules, const struct scope *scope, const char *name, const char *value,
                       struct pw_error *error)
{
    if (!*name)
        return error_set(error, PW_ERROR_FORMAT, "expected the track's name after `track`");
    struct lap_track *known = find_track(rules, name, NULL), added = {0};
    if (known)
        return compile(&known->is_driven, value, scope, error);
    if (arrlenu(rules->tracks) == TRACK_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "there is room for only %d tracks", TRACK_LIMIT);
    if (!compile(&added.is_driven, value, scope, error))
        return false;
    added.name = text_printable(name);
    arrput(rules->tracks, added);
    return true;
}

static bool read_number(const struct lap_setting_source *source, const char *text, int64_t most, int64_t *value,
                        struct pw_error *error)
{
    AUTO_EXPRESSION expression = expression_compile(text, source->scope, error);
    return expression && expression_evaluate(expression, source->machine, value, error) &&
           ((*value >= 0 && *value <= most) || error_set(error, PW_ERROR_FORMAT, "%s is out of range", text));
}

/* Ends the text at a separator, and returns what follows; or NULL if there is none. */
static char *split(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

/* FIRST[..LAST] [from OFFSET] */
static bool read_span(const struct lap_rules *rules, const struct lap_setting_source *source, char *text,
                      struct fixed_span *span, struct pw_error *error)
{
    char *offset_text = split(text, " from "), *last_text = split(text, "..");
    int64_t first, last, offset = 0;
    if (!read_number(source, text, LAST_RAM, &first, error) ||
        !read_number(source, last_text ? last_text : text, LAST_RAM, &last, error))
        return false;
    if (last < first)
        return error_set(error, PW_ERROR_FORMAT, "a range ends before it starts");
    if (offset_text && rules->original.size == 0)
        return error_set(error, PW_ERROR_FORMAT, "`from` needs an `original` before this line");
    if (offset_text &&
        !read_number(source, offset_text, (int64_t)rules->original.size - (last - first) - 1, &offset, error))
        return false;
    *span = (struct fixed_span){(uint16_t)first, (uint16_t)last, offset_text != NULL, (size_t)offset};
    return true;
}

static bool take_spans(const struct lap_rules *rules, struct lap_track *track, const struct lap_setting_source *source,
                       const char *value, struct pw_error *error)
{
    AUTO_FREE char *list = text_copy(value);
    for (char *rest = list; rest;) {
        char *text = text_trim(text_cut(&rest, ","));
        struct fixed_span span;
        if (!*text)
            continue;
        if (arrlenu(track->spans) == SPAN_LIMIT)
            return error_set(error, PW_ERROR_LIMIT, "there is room for only %d ranges", SPAN_LIMIT);
        if (!read_span(rules, source, text, &span, error))
            return false;
        arrput(track->spans, span);
    }
    return true;
}

static bool take_hash(struct lap_track *track, const char *value, struct pw_error *error)
{
    size_t length = strspn(value, "0123456789abcdefABCDEF");
    if (value[length] || length < SHORTEST_HASH || length > LONGEST_HASH)
        return error_set(error, PW_ERROR_FORMAT, "expected at least %d hexadecimal digits of a SHA-256", SHORTEST_HASH);
    arrput(track->hashes, text_copy(value));
    return true;
}

static bool take_alteration(struct lap_rules *rules, const struct scope *scope, const char *value,
                            struct pw_error *error)
{
    struct expression *test = expression_compile(value, scope, error);
    if (test)
        arrput(rules->alterations, test);
    return test;
}

static bool take_setup(struct lap_rules *rules, const struct scope *scope, const char *value, struct pw_error *error)
{
    AUTO_FREE char *filled = rules_fill(value, rules_variable_as_text, scope, error);
    if (filled) {
        free(rules->setup);
        rules->setup = text_printable(value);
    }
    return filled;
}

static bool take_original(struct lap_rules *rules, const struct lap_setting_source *source, const char *name,
                          struct pw_error *error)
{
    if (rules->original.size > 0)
        return error_set(error, PW_ERROR_FORMAT, "there is an `original` already");
    if (profile_set_resource(source->set, source->file, name, DISC_FILES_IMAGE_LIMIT, &rules->original, error))
        return true;
    buffer_free(&rules->original);
    return false;
}

bool lap_rules_take(struct lap_rules *rules, const struct lap_setting_source *source, const char *name,
                    const char *value, struct pw_error *error)
{
    for (unsigned i = 0; i < LAP_FORMULA_COUNT; i++)
        if (ascii_equal(name, formula_names[i]))
            return compile(&rules->formulas[i], value, source->scope, error);
    if (ascii_equal(name, "altered"))
        return take_alteration(rules, source->scope, value, error);
    if (ascii_equal(name, "setup"))
        return take_setup(rules, source->scope, value, error);
    if (ascii_equal(name, "original"))
        return take_original(rules, source, value, error);

    size_t length = strcspn(name, " \t");
    AUTO_FREE char *word = text_copy_part(name, length);
    const char *subject = name + length + strspn(name + length, " \t");
    if (ascii_equal(word, "let"))
        return rules_add(&rules->lets, source->scope, name, value, error);
    if (ascii_equal(word, "track"))
        return take_track(rules, source->scope, subject, value, error);
    if (!ascii_equal(word, "fixed") && !ascii_equal(word, "hash"))
        return error_set(error, PW_ERROR_FORMAT, "there is no setting \"%s\" in this section", name);
    struct lap_track *track = find_track(rules, subject, error);
    return track && (ascii_equal(word, "hash") ? take_hash(track, value, error)
                                               : take_spans(rules, track, source, value, error));
}

const char *lap_rules_missing(const struct lap_rules *rules)
{
    for (unsigned i = 0; i < LAP_AT; i++)
        if (!rules->formulas[i])
            return formula_names[i];
    return rules->tracks ? NULL : "track";
}

bool lap_rules_are_begun(const struct lap_rules *rules)
{
    for (unsigned i = 0; i < LAP_FORMULA_COUNT; i++)
        if (rules->formulas[i])
            return true;
    return rules->tracks;
}

static void clear_track(struct lap_track *track)
{
    free(track->name);
    expression_free(track->is_driven);
    arrfree(track->spans);
    for (size_t i = 0; i < arrlenu(track->hashes); i++)
        free(track->hashes[i]);
    arrfree(track->hashes);
}

void lap_rules_clear(struct lap_rules *rules)
{
    rules_free(rules->lets);
    for (unsigned i = 0; i < LAP_FORMULA_COUNT; i++)
        expression_free(rules->formulas[i]);
    for (size_t i = 0; i < arrlenu(rules->alterations); i++)
        expression_free(rules->alterations[i]);
    arrfree(rules->alterations);
    free(rules->setup);
    clear_track(&rules->every_track);
    for (size_t i = 0; i < arrlenu(rules->tracks); i++)
        clear_track(&rules->tracks[i]);
    arrfree(rules->tracks);
    buffer_free(&rules->original);
}
