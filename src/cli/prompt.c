#include "cli/prompt.h"

#include "base/text.h"
#include "cli/line_editor.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { LINE_LIMIT = 1 << 20 };

struct prompt {
    struct pw_machine *machine;
    struct line_editor *editor; /* NULL unless it is at a terminal */
    struct buffer unedited;     /* the start of a line */
    char *running;              /* the line, or NULL */
    char *sequel;               /* what an empty line does, or NULL */
    bool was_in_block, colour;
};

static bool wants_colour(void)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb");
}

struct prompt *prompt_open(struct pw_machine *machine)
{
    struct prompt *prompt = g_new0(struct prompt, 1);
    prompt->colour = wants_colour();
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        prompt->editor = line_editor_new();
    prompt->machine = machine;
    pw_set_manner(machine, prompt->colour ? PW_PROMPT_IN_COLOUR : PW_PROMPT);
    return prompt;
}

void prompt_free(struct prompt *prompt)
{
    if (!prompt)
        return;
    line_editor_free(prompt->editor);
    buffer_free(&prompt->unedited);
    g_free(prompt->running);
    pw_free(prompt->sequel);
    g_free(prompt);
}

/* A byte at a time, so that what follows `quit` or a closed window is left for whoever reads next. */
static enum line_news read_unedited(struct buffer *start, char **line)
{
    for (char byte = 0; byte != '\n';) {
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) <= 0)
            return LINE_NOT_YET;
        ssize_t count = read(STDIN_FILENO, &byte, 1);
        if (count < 0 && (errno == EINTR || errno == EAGAIN))
            return LINE_NOT_YET;
        if (count != 1)
            break;
        buffer_append_byte(start, byte);
        if (start->size > LINE_LIMIT) {
            fprintf(stderr, "error: a line is longer than %d bytes\n", LINE_LIMIT);
            return LINE_END_OF_INPUT;
        }
    }
    if (start->size == 0)
        return LINE_END_OF_INPUT;
    *line = g_utf8_make_valid(buffer_text(start), (gssize)start->size);
    g_strstrip(*line);
    buffer_resize(start, 0);
    return LINE_READY;
}

/* `error` is NULL if all went well. */
static void end_line(struct prompt *prompt, const struct pw_error *error)
{
    if (error) {
        g_autofree char *safe = text_printable(error->message);
        bool colour = prompt->colour && isatty(STDERR_FILENO);
        fprintf(stderr, "%s %s\n", colour ? "\033[1;31merror:\033[0m" : "error:", safe);
    }
    if (!prompt->was_in_block && !pw_in_block(prompt->machine))
        prompt->sequel = pw_sequel(prompt->machine, prompt->running);
    g_clear_pointer(&prompt->running, g_free);
}

static void begin_line(struct prompt *prompt, const char *line)
{
    struct pw_error error;
    prompt->running = g_strdup(*line || !prompt->sequel ? line : prompt->sequel);
    g_clear_pointer(&prompt->sequel, pw_free);
    prompt->was_in_block = pw_in_block(prompt->machine);
    if (!pw_begin_command(prompt->machine, prompt->running, &error))
        end_line(prompt, &error);
}

static enum line_news take_line(struct prompt *prompt)
{
    g_autofree char *line = NULL;
    enum line_news news = prompt->editor ? line_editor_read(prompt->editor, prompt->machine, &line)
                                         : read_unedited(&prompt->unedited, &line);
    if (news == LINE_READY)
        begin_line(prompt, line);
    if (news == LINE_CANCELLED) {
        pw_abandon_block(prompt->machine);
        g_clear_pointer(&prompt->sequel, pw_free);
    }
    return news;
}

enum activity prompt_advance(struct prompt *prompt, uint64_t budget)
{
    if (!prompt->running) {
        enum line_news news = take_line(prompt);
        return news == LINE_NOT_YET ? ACTIVITY_WAITING : news == LINE_END_OF_INPUT ? ACTIVITY_OVER : ACTIVITY_HURRYING;
    }
    struct pw_error error;
    enum pw_progress progress = pw_advance(prompt->machine, budget, &error);
    if (progress == PW_BUSY)
        return ACTIVITY_PLAYING;
    end_line(prompt, progress == PW_FAILED ? &error : NULL);
    return pw_quit_status(prompt->machine) >= 0 ? ACTIVITY_OVER : ACTIVITY_PLAYING;
}

int prompt_descriptor(const struct prompt *prompt)
{
    return prompt->editor ? line_editor_descriptor(prompt->editor) : STDIN_FILENO;
}
