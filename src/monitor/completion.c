/* What Tab offers at a prompt. A command's usage says what it takes. */
#include "machine/devices.h"
#include "machine/keys.h"
#include "monitor/monitor_parts.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@."

struct offers {
    const char *prefix;
    char **words;
};

static void offer(struct offers *offers, const char *word)
{
    if (word && text_starts_with(word, offers->prefix))
        arrput(offers->words, text_copy(word));
}

static void offer_names(struct offers *offers, const struct monitor *monitor)
{
    for (size_t i = 0; symbols_name(monitor->symbols, i); i++)
        offer(offers, symbols_name(monitor->symbols, i));
    for (size_t i = 0; expression_builtin_name(i); i++)
        offer(offers, expression_builtin_name(i));
    const struct variables *variables = debugger_scope(monitor->debugger, false).variables;
    for (size_t i = 0; variables_name(variables, i); i++)
        offer(offers, variables_name(variables, i));
}

static void offer_keywords(struct offers *offers, const char *usage)
{
    AUTO_FREE char *words = text_copy(usage);
    for (char *rest = words; rest;) {
        const char *word = text_cut(&rest, " []|");
        if (ascii_is_lower(*word))
            offer(offers, word);
    }
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static void offer_file(void *context, const char *name, bool is_folder)
{
    struct offers *offers = context;
    AUTO_FREE char *word =
        text_format("%.*s%s%s", folder_length(offers->prefix), offers->prefix, name, is_folder ? "/" : "");
    offer(offers, word);
}

static void offer_files(struct offers *offers)
{
    AUTO_FREE char *folder = text_copy_part(offers->prefix, (size_t)folder_length(offers->prefix));
    host_list_folder(*folder ? folder : ".", offer_file, offers);
}

/* In the case in which the name has been begun. */
static void offer_keys(struct offers *offers)
{
    for (unsigned key = 0; key < KEY_COUNT; key++) {
        AUTO_FREE char *name = key_name(key) ? text_copy(key_name(key)) : NULL;
        for (char *at = name; at && *at && ascii_is_lower(*offers->prefix); at++)
            *at = ascii_lower(*at);
        offer(offers, name);
    }
}

static void offer_arguments(struct offers *offers, const struct monitor *monitor, const struct command *command,
                            bool is_first)
{
    bool is_key = !strcmp(command->name, "key");
    if (is_first || !is_key)
        offer_keywords(offers, command->usage);
    if (!strcmp(command->name, "info"))
        for (size_t i = 0; machine_device_name(i); i++)
            offer(offers, machine_device_name(i));
    else if (is_key && !is_first)
        offer_keys(offers);
    else if (strstr(command->usage, "ADDR") || strstr(command->usage, "EXPR") || strstr(command->usage, "VALUE"))
        offer_names(offers, monitor);
}

static size_t start_of_run(const char *line, const char *characters, bool among)
{
    size_t start = strlen(line);
    while (start && !strchr(characters, line[start - 1]) == !among)
        start--;
    return start;
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Sorts them, once each, into one block. */
static char **pack_words(char **words)
{
    size_t count = arrlenu(words), text_size = 0, kept = 0;
    if (words)
        qsort(words, count, sizeof *words, compare_words);
    for (size_t i = 0; i < count; i++)
        text_size += strlen(words[i]) + 1;
    char **packed = memory_new((count + 1) * sizeof *packed + text_size);
    char *text = (char *)(packed + count + 1);
    for (size_t i = 0; i < count; i++) {
        size_t size = strlen(words[i]) + 1;
        if (!kept || strcmp(packed[kept - 1], words[i]) != 0)
            packed[kept++] = memcpy(text, words[i], size);
        text += size;
        free(words[i]);
    }
    arrfree(words);
    return packed;
}

char **monitor_complete(struct monitor *monitor, const char *line, size_t *start)
{
    size_t indent = strspn(line, " \t");
    struct call call = call_start(monitor, line + indent, NULL);
    const struct command *command = call.command;
    *start = start_of_run(line, " \t", false);
    struct offers offers = {line + *start, NULL};
    if (*start <= indent || (command && command->run == command_help)) {
        for (size_t i = 0; command_at(i); i++)
            offer(&offers, command_at(i)->name);
    } else if (command && ((text_starts_with(command->usage, "FILE") &&
                            (call.rest == offers.prefix || !strstr(command->usage, "EXPR"))) ||
                           !strcmp(command->usage, "[FILE]") || text_ends_with(command->usage, "] FILE"))) {
        offer_files(&offers);
    } else if (command) {
        *start = start_of_run(line, NAME_CHARACTERS, true);
        const char *range = strstr(line + *start, "..");
        *start = range ? (size_t)(range + 2 - line) : *start;
        offers.prefix = line + *start;
        offer_arguments(&offers, monitor, command, call.rest == offers.prefix);
    }
    return pack_words(offers.words);
}

bool monitor_is_keyword(struct monitor *monitor, const char *line, const char *word)
{
    line += strspn(line, " \t");
    if (!strpbrk(line, " \t"))
        return true;
    const struct command *command = call_start(monitor, line, NULL).command;
    struct offers offers = {word, NULL};
    offer_keywords(&offers, command ? command->usage : "");
    AUTO_FREE char **words = pack_words(offers.words);
    return *words && strcmp(*words, word) == 0;
}
