#include "game/start.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "machine/keys.h"

#include <string.h>

struct file_names {
    const struct found_file *files;
    const char *track;
};

static bool fill_file_name(const void *context, const char *label, struct buffer *out)
{
    const struct file_names *names = context;
    const char *name = ascii_equal(label, "track") ? names->track : match_file_name(names->files, label);
    if (name)
        buffer_append_text(out, name);
    return name;
}

bool start_check_command(const struct profile *profile, const char *command, struct pw_error *error)
{
    AUTO_FREE char *filled = rules_fill(command, fill_file_name, &(struct file_names){profile->match.files, ""}, error);
    AUTO_FREE char *keys = filled ? keys_encode_text(filled, error) : NULL;
    return keys;
}

char *start_commands(const struct profile *profile, const struct found_file *track)
{
    struct file_names names = {profile->match.files, track ? track->name : NULL};
    return profile->commands.size > 0 ? rules_fill(buffer_text(&profile->commands), fill_file_name, &names, NULL)
                                      : NULL;
}

/* In lower case, without ASCII's spaces and signs, and with Latin-1's letters stripped of their accents. */
static char *plain_letters(const char *name)
{
    enum { ACCENTED_LEAD_BYTE = 0xc3 }; /* of U+00C0 to U+00FF, whose capitals are the first half */
    static const char unaccented[] = "aaaaaaaceeeeiiiidnooooo ouuuuyts";
    struct buffer letters = {0};
    for (const uint8_t *at = (const uint8_t *)name; *at; at++) {
        int letter = *at == ACCENTED_LEAD_BYTE && at[1] ? unaccented[*++at % 32] : *at;
        if (letter > '~' || ascii_is_letter(letter) || ascii_is_digit(letter))
            buffer_append_byte(&letters, ascii_lower(letter));
    }
    return buffer_take(&letters);
}

const struct found_file *start_find_track(const struct profile *profile, const char *name, struct pw_error *error)
{
    const struct found_file *tracks = profile->match.tracks, *found = NULL;
    AUTO_FREE char *wanted = plain_letters(name);
    unsigned count = 0;
    for (size_t i = 0; *wanted && i < arrlenu(tracks); i++) {
        AUTO_FREE char *letters = plain_letters(tracks[i].label);
        if (strcmp(letters, wanted) == 0)
            return &tracks[i];
        if (text_starts_with(letters, wanted) && count++ == 0)
            found = &tracks[i];
    }
    if (count == 1)
        return found;
    AUTO_FREE char *list = start_list_tracks(profile, NULL);
    if (!tracks)
        error_set(error, PW_ERROR_USAGE, "%s has no tracks to choose from", profile->title);
    else
        error_set(error, PW_ERROR_USAGE, "%s has %s \"%.100s\"; choose %s", profile->title,
                  count ? "more than one track that starts with" : "no track", name, list);
    return NULL;
}

const struct found_file *start_usual_track(const struct profile *profile)
{
    const struct found_file *track =
        profile->usual_track ? start_find_track(profile, profile->usual_track, NULL) : NULL;
    return track ? track : profile->match.tracks;
}

char *start_list_tracks(const struct profile *profile, const struct found_file *except)
{
    const struct found_file *tracks = profile->match.tracks;
    struct buffer list = {0};
    size_t left = arrlenu(tracks) - (except != NULL);
    for (size_t i = 0; i < arrlenu(tracks); i++) {
        if (&tracks[i] == except)
            continue;
        left--;
        buffer_printf(&list, "%s%s", tracks[i].label, left > 1 ? ", " : left == 1 ? " or " : "");
    }
    return buffer_take(&list);
}
