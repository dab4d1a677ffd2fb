#include "cli/bbc_file.h"

#include <glib.h>
#include <string.h>

#define POUND "£"
#define BBC_POUND '`'

static void append_escaped(GString *out, const char *text, const char *also_escaped)
{
    for (; *text; text++) {
        if (g_ascii_isprint(*text) && *text != '%' && !strchr(also_escaped, *text))
            g_string_append_c(out, *text);
        else
            g_string_append_printf(out, "%%%02X", (uint8_t)*text);
    }
}

char *bbc_printable_name(const char *name)
{
    GString *out = g_string_new(NULL);
    append_escaped(out, name, "");
    return g_string_free(out, FALSE);
}

char *bbc_safe_path(const char *name, bool nested)
{
    GString *path = g_string_new(NULL);
    g_auto(GStrv) parts = g_strsplit(g_str_has_prefix(name, "$.") ? name + 2 : name, ".", -1);
    for (char **part = parts; *part; part++) {
        if (part != parts)
            g_string_append_c(path, nested ? '/' : '.');
        /* No part is empty and none holds a dot, so the path holds no "..". */
        append_escaped(path, **part ? *part : "_", "/\\:*?\"<>|");
    }
    if (path->len == 0)
        g_string_append_c(path, '_');
    return g_string_free(path, FALSE);
}

char *bbc_inf_text(const struct pw_disc_file *file)
{
    g_autoptr(GString) name = g_string_new(NULL);
    append_escaped(name, file->name, "\" ");
    const char *quote = strcmp(name->str, file->name) == 0 ? "" : "\"";
    return g_strdup_printf("%s%s%s %08X %08X %08X %02X\n", quote, name->str, quote, file->load, file->exec,
                           file->length, file->access);
}

bool bbc_parse_hex(const char *text, uint32_t *number)
{
    text += *text == '&' || *text == '$' ? 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    guint64 value = 0;
    bool good = g_ascii_string_to_unsigned(text, 16, 0, UINT32_MAX, &value, NULL);
    if (good)
        *number = (uint32_t)value;
    return good;
}

/* Returns what follows the name, which may be in quotes and then has %XX escapes. */
static const char *take_name(const char *line, char **name)
{
    const char *end = *line == '"' ? strchr(line + 1, '"') : NULL;
    if (end && (*name = g_uri_unescape_segment(line + 1, end, NULL)))
        return end + 1;
    size_t length = strcspn(line, " \t");
    *name = g_strndup(line, length);
    return line + length;
}

/* After the addresses come an optional length, which the file itself knows better, and the access, as a byte or as
 * letters such as L, LWR or Locked. Fields such as CRC=1234 end the list. */
static unsigned take_fields(const char *text, struct pw_disc_file *file)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t", -1);
    uint32_t numbers[4] = {0};
    unsigned count = 0;
    bool locked = false;
    for (char **word = words; *word && !strchr(*word, '=') && strcmp(*word, "NEXT") != 0; word++) {
        if (count < G_N_ELEMENTS(numbers) && bbc_parse_hex(*word, &numbers[count]))
            count++;
        else if (**word && count < 2)
            break;
        else
            locked |= strchr(*word, 'L') || g_ascii_tolower(**word) == 'l';
    }
    file->load = numbers[0];
    file->exec = numbers[1];
    file->access = (uint8_t)(numbers[3] | (locked ? PW_FILE_LOCKED : 0));
    return count;
}

/* Some tools put TAPE before the name of a file that came off one. A file may be called that too, and then has two
 * addresses of equal length next. */
static const char *past_tape_prefix(const char *line)
{
    if (strcspn(line, " \t") != strlen("TAPE") || g_ascii_strncasecmp(line, "TAPE", strlen("TAPE")) != 0)
        return line;
    const char *second = line + strlen("TAPE");
    second += strspn(second, " \t");
    g_autofree char *word = g_strndup(second, strcspn(second, " \t"));
    const char *third = second + strlen(word);
    third += strspn(third, " \t");
    return bbc_parse_hex(word, &(uint32_t){0}) && strlen(word) == strcspn(third, " \t") ? line : second;
}

bool bbc_inf_parse(const char *text, struct pw_disc_file *file, struct pw_error *error)
{
    text += strspn(text, " \t\n");
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    g_autofree char *name = NULL;
    struct pw_disc_file parsed = *file;
    if (take_fields(take_name(past_tape_prefix(line), &name), &parsed) < 2)
        return error_set(error, PW_ERROR_FORMAT,
                         "expected a name, then load and execution addresses in hex, as in: $.GAME FF1900 FF8023");
    *file = parsed;
    file->name = g_steal_pointer(&name);
    return true;
}

void bbc_text_to_host(struct bytes bytes, struct buffer *text)
{
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = bytes.data[i];
        bool ends_line = byte == '\r' || byte == '\n';
        /* *SPOOL ends a line with LF and CR. */
        if (ends_line && i + 1 < bytes.size && bytes.data[i + 1] == (byte == '\r' ? '\n' : '\r'))
            i++;
        if (byte == BBC_POUND)
            buffer_append_text(text, POUND);
        else
            buffer_append_byte(text, ends_line ? '\n' : byte);
    }
}

bool bbc_text_from_host(const char *text, struct buffer *bytes, struct pw_error *error)
{
    for (unsigned line = 1; *text; text = g_utf8_next_char(text)) {
        bool is_pound = g_str_has_prefix(text, POUND);
        if (*text & 0x80 && !is_pound)
            return error_set(error, PW_ERROR_FORMAT, "line %u: the BBC Micro has no character U+%04X", line,
                             g_utf8_get_char(text));
        buffer_append_byte(bytes, is_pound ? BBC_POUND : *text == '\n' ? '\r' : *text);
        line += *text == '\n';
    }
    return true;
}
