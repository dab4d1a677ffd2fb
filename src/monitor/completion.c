/* What Tab offers at a prompt. A command's usage says what it takes. */
#include "machine/keys.h"
#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_@."

struct offers {
    const char *prefix;
    GPtrArray *words;
};

static void offer(struct offers *offers, const char *word)
{
    if (word && g_str_has_prefix(word, offers->prefix))
        g_ptr_array_add(offers->words, g_strdup(word));
}

static void offer_names(struct offers *offers, const struct monitor *monitor)
{
    for (size_t i = 0; symbols_name(monitor->symbols, i); i++)
        offer(offers, symbols_name(monitor->symbols, i));
    for (size_t i = 0; expression_builtin_name(i); i++)
        offer(offers, expression_builtin_name(i));
    g_autoptr(GList) variables = g_hash_table_get_keys(monitor->variables);
    for (const GList *variable = variables; variable; variable = variable->next)
        offer(offers, variable->data);
}

static void offer_keywords(struct offers *offers, const char *usage)
{
    g_auto(GStrv) words = g_strsplit_set(usage, " []|", -1);
    for (char **word = words; *word; word++)
        if (g_ascii_islower(**word))
            offer(offers, *word);
}

static void offer_files(struct offers *offers)
{
    const char *slash = strrchr(offers->prefix, '/');
    g_autofree char *folder = g_strndup(offers->prefix, slash ? (size_t)(slash + 1 - offers->prefix) : 0);
    g_autoptr(GDir) entries = g_dir_open(*folder ? folder : ".", 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_strconcat(folder, name, NULL);
        g_autofree char *word = g_strconcat(path, g_file_test(path, G_FILE_TEST_IS_DIR) ? "/" : "", NULL);
        offer(offers, word);
    }
}

/* In the case in which the name has been begun. */
static void offer_keys(struct offers *offers)
{
    for (unsigned key = 0; key < KEY_COUNT; key++) {
        g_autofree char *lower = key_name(key) ? g_ascii_strdown(key_name(key), -1) : NULL;
        offer(offers, g_ascii_islower(*offers->prefix) ? lower : key_name(key));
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

char **monitor_complete(struct monitor *monitor, const char *line, size_t *start)
{
    size_t indent = strspn(line, " \t");
    struct call call = call_start(monitor, line + indent, NULL);
    const struct command *command = call.command;
    *start = start_of_run(line, " \t", false);
    struct offers offers = {line + *start, g_ptr_array_new()};
    if (*start <= indent || (command && command->run == command_help)) {
        for (size_t i = 0; command_at(i); i++)
            offer(&offers, command_at(i)->name);
    } else if (command && (g_str_has_prefix(command->usage, "FILE") || g_str_has_suffix(command->usage, "] FILE"))) {
        offer_files(&offers);
    } else if (command) {
        *start = start_of_run(line, NAME_CHARACTERS, true);
        const char *range = strstr(line + *start, "..");
        *start = range ? (size_t)(range + 2 - line) : *start;
        offers.prefix = line + *start;
        offer_arguments(&offers, monitor, command, call.rest == offers.prefix);
    }
    g_ptr_array_sort(offers.words, compare_words);
    g_ptr_array_add(offers.words, NULL);
    return (char **)g_ptr_array_free(offers.words, false);
}

bool monitor_is_keyword(struct monitor *monitor, const char *line, const char *word)
{
    line += strspn(line, " \t");
    if (!strpbrk(line, " \t"))
        return true;
    const struct command *command = call_start(monitor, line, NULL).command;
    g_auto(GStrv) words = g_strsplit_set(command ? command->usage : "", " []|", -1);
    return g_ascii_islower(*word) && g_strv_contains((const char *const *)words, word);
}
