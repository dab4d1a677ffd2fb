#include "cli/prompt.h"

#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

enum { IDLE_MS = 20, REMEMBERED_LINES = 1000, MOST_LISTED = 120, LINE_LIMIT = 1 << 20 };

struct prompt {
    struct pw_machine *machine;
    prompt_idle_function *idle;
    void *context;
    bool moved, closed, cancelled, colour;
    char *sequel; /* what an empty line does, or NULL */
    /* At a terminal */
    EditLine *editor;
    History *remembered;
    char *remembered_path;
};

static void write_output(void *context, enum pw_channel channel, const char *text)
{
    (void)context, (void)channel;
    fputs(text, stdout);
    fflush(stdout);
}

/* A byte at a time, so that what follows `quit` or a closed window is left for whoever reads next. */
static bool read_byte(struct prompt *prompt, char *byte)
{
    while (!prompt->closed) {
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        int ready = poll(&input, 1, prompt->moved ? 0 : IDLE_MS);
        if (prompt->moved || ready <= 0) {
            prompt->closed = prompt->idle && !prompt->idle(prompt->context, prompt->moved);
            prompt->moved = false;
            continue;
        }
        ssize_t count = read(STDIN_FILENO, byte, 1);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count == 1;
    }
    return false;
}

static char *read_plain_line(struct prompt *prompt)
{
    g_autoptr(GString) line = g_string_new(NULL);
    char byte = 0;
    while (byte != '\n' && line->len <= LINE_LIMIT && read_byte(prompt, &byte))
        g_string_append_c(line, byte);
    if (line->len > LINE_LIMIT)
        fprintf(stderr, "error: a line is longer than %d bytes\n", LINE_LIMIT);
    if (!line->len || line->len > LINE_LIMIT || prompt->closed)
        return NULL;
    return g_utf8_make_valid(line->str, (gssize)line->len);
}

/* Line editing */

static struct prompt *prompt_of(EditLine *editor)
{
    struct prompt *prompt;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static int read_character(EditLine *editor, wchar_t *character)
{
    mbstate_t state = {0};
    for (char byte; read_byte(prompt_of(editor), &byte);) {
        size_t length = mbrtowc(character, &byte, 1, &state);
        if (length <= 1)
            return 1;
        if (length == (size_t)-1)
            state = (mbstate_t){0};
    }
    return 0;
}

static const char *prompt_text(EditLine *editor)
{
    return pw_in_block(prompt_of(editor)->machine) ? "      ... " : "(pitwall) ";
}

static void list_words(char **words)
{
    unsigned count = g_strv_length(words);
    g_autoptr(GString) list = g_string_new("\n");
    for (size_t i = 0, line_start = 0; i < MIN(count, MOST_LISTED); i++) {
        if (i && list->len - line_start + strlen(words[i]) > 78)
            line_start = g_string_append_c(list, '\n')->len;
        g_string_append_printf(list, "%s  ", words[i]);
    }
    if (count > MOST_LISTED)
        g_string_append_printf(list, "\nand %u more", count - MOST_LISTED);
    g_autofree char *safe = text_printable(list->str);
    puts(safe);
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    const LineInfo *info = el_line(editor);
    g_autofree char *line = g_strndup(info->buffer, (size_t)(info->cursor - info->buffer));
    size_t start;
    g_autofree char **words = pw_complete(prompt_of(editor)->machine, line, &start);
    if (!words[0])
        return CC_ERROR;

    size_t typed = strlen(line) - start, shared = typed;
    const char *last = words[g_strv_length(words) - 1];
    while (last[shared] && last[shared] == words[0][shared])
        shared++;
    if (shared == typed && last[shared]) {
        list_words(words);
        return CC_REDISPLAY;
    }
    g_autofree char *rest = g_strndup(last + typed, shared - typed);
    el_insertstr(editor, rest);
    if (!last[shared] && pw_is_keyword(prompt_of(editor)->machine, line, last))
        el_insertstr(editor, " "); /* but not after a name, which + or a bracket may follow */
    return CC_REFRESH;
}

static unsigned char cancel(EditLine *editor, int key)
{
    (void)key;
    prompt_of(editor)->cancelled = true;
    puts("^C");
    return CC_EOF;
}

static void open_editor(struct prompt *prompt)
{
    setlocale(LC_CTYPE, "");
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "pitwall", NULL);
    g_mkdir_with_parents(folder, 0700);
    prompt->remembered_path = g_build_filename(folder, "history", NULL);
    prompt->remembered = history_init();
    HistEvent event;
    history(prompt->remembered, &event, H_SETSIZE, REMEMBERED_LINES);
    history(prompt->remembered, &event, H_SETUNIQUE, 1);
    history(prompt->remembered, &event, H_LOAD, prompt->remembered_path);

    EditLine *editor = prompt->editor = el_init("pitwall", stdin, stdout, stderr);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_GETCFN, read_character);
    el_set(editor, EL_HIST, history, prompt->remembered);
    el_set(editor, EL_ADDFN, "complete", "Complete a command or name", complete);
    el_set(editor, EL_ADDFN, "cancel", "Abandon the line", cancel);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    /* While a line is edited, Ctrl+C is a key: a SIGINT would interrupt the next command instead. */
    el_set(editor, EL_SETTY, "-d", "-intr", NULL);
    el_set(editor, EL_BIND, "^C", "cancel", NULL);
    el_source(editor, NULL);
}

static void close_editor(struct prompt *prompt)
{
    el_end(prompt->editor);
    history_end(prompt->remembered);
    g_free(prompt->remembered_path);
}

static char *read_edited_line(struct prompt *prompt)
{
    int count;
    const char *typed = el_gets(prompt->editor, &count);
    if (prompt->cancelled) {
        prompt->cancelled = false;
        pw_abandon_block(prompt->machine);
        g_clear_pointer(&prompt->sequel, g_free);
        return g_strdup("");
    }
    if (!typed || prompt->closed) {
        puts("");
        return NULL;
    }
    char *line = g_strstrip(g_strdup(typed));
    HistEvent event;
    if (*line) {
        history(prompt->remembered, &event, H_ENTER, line);
        history(prompt->remembered, &event, H_SAVE, prompt->remembered_path);
    }
    return line;
}

static void obey(struct prompt *prompt, const char *line)
{
    g_autofree char *sequel = g_steal_pointer(&prompt->sequel);
    bool was_in_block = pw_in_block(prompt->machine);
    line = *line || !sequel ? line : sequel;
    struct pw_error error;
    if (!pw_command(prompt->machine, line, &error)) {
        g_autofree char *safe = text_printable(error.message);
        bool colour = prompt->colour && isatty(STDERR_FILENO);
        fprintf(stderr, "%s %s\n", colour ? "\033[1;31merror:\033[0m" : "error:", safe);
    }
    prompt->sequel = was_in_block || pw_in_block(prompt->machine) ? NULL : pw_sequel(prompt->machine, line);
    prompt->moved = true;
}

static bool wants_colour(void)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb");
}

void prompt_run(struct pw_machine *machine, prompt_idle_function *idle, void *context)
{
    struct prompt prompt = {
        .machine = machine, .idle = idle, .context = context, .moved = true, .colour = wants_colour()};
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        open_editor(&prompt);
    pw_set_output(machine, write_output, NULL);
    pw_set_manner(machine, prompt.colour ? PW_PROMPT_IN_COLOUR : PW_PROMPT);
    while (pw_quit_status(machine) < 0) {
        g_autofree char *line = prompt.editor ? read_edited_line(&prompt) : read_plain_line(&prompt);
        if (!line)
            break;
        obey(&prompt, g_strstrip(line));
    }
    pw_set_manner(machine, PW_SCRIPTED);
    g_free(prompt.sequel);
    if (prompt.editor)
        close_editor(&prompt);
}
