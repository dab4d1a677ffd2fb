#include "cli/line_editor.h"

#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <histedit.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wchar.h>

enum { REMEMBERED_LINES = 1000, MOST_LISTED = 120 };
enum { LOOP_END, THREAD_END };
/* The two threads take turns with the editor, and hand it over by sending one of these. */
enum message { NO_MESSAGE, WANTS_WORDS, HAS_WORDS, HAS_FINISHED };

struct line_editor {
    EditLine *libedit;
    History *remembered;
    char *remembered_path;
    int sockets[2];
    GThread *thread; /* NULL between lines */
    const char *prompt;
    char *line; /* the whole, or as much as is to be completed */
    bool is_cancelled;
    /* The completions */
    char **words;
    size_t word_start;
    bool is_keyword;
};

static void send_message(int socket, enum message message)
{
    send(socket, &(char){(char)message}, 1, MSG_NOSIGNAL);
}

static enum message receive_message(int socket)
{
    char message = NO_MESSAGE;
    while (read(socket, &message, 1) < 0 && errno == EINTR)
        continue;
    return (enum message)message;
}

/* The editor's thread */

static struct line_editor *editor_of(EditLine *libedit)
{
    struct line_editor *editor;
    el_get(libedit, EL_CLIENTDATA, &editor);
    return editor;
}

/* A byte at a time, so that what follows `quit` is left for whoever reads next. */
static bool read_byte(const struct line_editor *editor, char *byte)
{
    for (;;) {
        struct pollfd inputs[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                                  {.fd = editor->sockets[THREAD_END], .events = POLLIN}};
        if (poll(inputs, COUNT_OF(inputs), -1) <= 0)
            continue;
        ssize_t count = inputs[1].revents ? 0 : read(STDIN_FILENO, byte, 1);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count == 1;
    }
}

static int read_character(EditLine *libedit, wchar_t *character)
{
    mbstate_t state = {0};
    for (char byte; read_byte(editor_of(libedit), &byte);) {
        size_t length = mbrtowc(character, &byte, 1, &state);
        if (length <= 1)
            return 1;
        if (length == (size_t)-1)
            state = (mbstate_t){0};
    }
    return 0;
}

static const char *prompt_text(EditLine *libedit)
{
    return editor_of(libedit)->prompt;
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

static unsigned char complete(EditLine *libedit, int key)
{
    (void)key;
    struct line_editor *editor = editor_of(libedit);
    const LineInfo *info = el_line(libedit);
    g_free(editor->line);
    editor->line = g_strndup(info->buffer, (size_t)(info->cursor - info->buffer));
    send_message(editor->sockets[THREAD_END], WANTS_WORDS);
    if (receive_message(editor->sockets[THREAD_END]) != HAS_WORDS || !editor->words[0])
        return CC_ERROR;

    char **words = editor->words;
    size_t typed = strlen(editor->line) - editor->word_start, shared = typed;
    const char *last = words[g_strv_length(words) - 1];
    while (last[shared] && last[shared] == words[0][shared])
        shared++;
    if (shared == typed && last[shared]) {
        list_words(words);
        return CC_REDISPLAY;
    }
    g_autofree char *rest = g_strndup(last + typed, shared - typed);
    el_insertstr(libedit, rest);
    if (!last[shared] && editor->is_keyword)
        el_insertstr(libedit, " "); /* but not after a name, which + or a bracket may follow */
    return CC_REFRESH;
}

static unsigned char cancel(EditLine *libedit, int key)
{
    (void)key;
    editor_of(libedit)->is_cancelled = true;
    puts("^C");
    return CC_EOF;
}

static void *edit_line(void *context)
{
    struct line_editor *editor = context;
    int count;
    const char *typed = el_gets(editor->libedit, &count);
    g_free(editor->line);
    editor->line = g_strdup(typed);
    if (!editor->is_cancelled && !(typed && strchr(typed, '\n')))
        puts("");
    send_message(editor->sockets[THREAD_END], HAS_FINISHED);
    return NULL;
}

/* The loop's thread */

static void open_libedit(struct line_editor *editor)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "pitwall", NULL);
    g_mkdir_with_parents(folder, 0700);
    editor->remembered_path = g_build_filename(folder, "history", NULL);
    editor->remembered = history_init();
    HistEvent event;
    history(editor->remembered, &event, H_SETSIZE, REMEMBERED_LINES);
    history(editor->remembered, &event, H_SETUNIQUE, 1);
    history(editor->remembered, &event, H_LOAD, editor->remembered_path);

    EditLine *libedit = editor->libedit = el_init("pitwall", stdin, stdout, stderr);
    el_set(libedit, EL_CLIENTDATA, editor);
    el_set(libedit, EL_EDITOR, "emacs");
    el_set(libedit, EL_SIGNAL, 1);
    el_set(libedit, EL_PROMPT, prompt_text);
    el_set(libedit, EL_GETCFN, read_character);
    el_set(libedit, EL_HIST, history, editor->remembered);
    el_set(libedit, EL_ADDFN, "complete", "Complete a command or name", complete);
    el_set(libedit, EL_ADDFN, "cancel", "Abandon the line", cancel);
    el_set(libedit, EL_BIND, "^I", "complete", NULL);
    el_set(libedit, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(libedit, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(libedit, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    /* While a line is edited, Ctrl+C is a key: a SIGINT would interrupt the next command instead. */
    el_set(libedit, EL_SETTY, "-d", "-intr", NULL);
    el_set(libedit, EL_BIND, "^C", "cancel", NULL);
    el_source(libedit, NULL);
}

struct line_editor *line_editor_new(void)
{
    struct line_editor *editor = g_new0(struct line_editor, 1);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, editor->sockets) != 0) {
        g_free(editor);
        return NULL;
    }
    open_libedit(editor);
    return editor;
}

void line_editor_free(struct line_editor *editor)
{
    if (!editor)
        return;
    close(editor->sockets[LOOP_END]);
    if (editor->thread)
        g_thread_join(editor->thread);
    close(editor->sockets[THREAD_END]);
    el_end(editor->libedit);
    history_end(editor->remembered);
    pw_free(editor->words);
    g_free(editor->line);
    g_free(editor->remembered_path);
    g_free(editor);
}

static void find_words(struct line_editor *editor, struct pw_machine *machine)
{
    pw_free(editor->words);
    char **words = editor->words = pw_complete(machine, editor->line, &editor->word_start);
    editor->is_keyword = words[0] && pw_is_keyword(machine, editor->line, words[g_strv_length(words) - 1]);
    send_message(editor->sockets[LOOP_END], HAS_WORDS);
}

static enum line_news take_line(struct line_editor *editor, char **line)
{
    g_thread_join(g_steal_pointer(&editor->thread));
    if (editor->is_cancelled)
        return LINE_CANCELLED;
    if (!editor->line)
        return LINE_END_OF_INPUT;
    *line = g_steal_pointer(&editor->line);
    HistEvent event;
    if (*g_strstrip(*line)) {
        history(editor->remembered, &event, H_ENTER, *line);
        history(editor->remembered, &event, H_SAVE, editor->remembered_path);
    }
    return LINE_READY;
}

enum line_news line_editor_read(struct line_editor *editor, struct pw_machine *machine, char **line)
{
    if (!editor->thread) {
        editor->prompt = pw_in_block(machine) ? "      ... " : "(pitwall) ";
        editor->is_cancelled = false;
        editor->thread = g_thread_new("line editor", edit_line, editor);
    }
    if (poll(&(struct pollfd){.fd = editor->sockets[LOOP_END], .events = POLLIN}, 1, 0) <= 0)
        return LINE_NOT_YET;
    if (receive_message(editor->sockets[LOOP_END]) != WANTS_WORDS)
        return take_line(editor, line);
    find_words(editor, machine);
    return LINE_NOT_YET;
}

int line_editor_descriptor(const struct line_editor *editor)
{
    return editor->sockets[LOOP_END];
}
