/* Symbol files of every form. After a form feed comes a second file, which is also the source that the first names. */
#include "fuzz/target.h"
#include "symbols/notes.h"

enum { MOST_NAMES_TRIED = 16 };

static void look_at_source(struct symbols *symbols, uint16_t address)
{
    struct pw_error error = {0};
    struct source_place place, found;
    if (!symbols_source_at(symbols, address, &place))
        return;
    symbols_source_line(symbols, place.file, place.line);
    symbols_source_path(symbols, place.file);
    fuzz_outcome(symbols_source_find(symbols, place.file, place.line, &found, &error), &error);
}

static void look_at_address(struct symbols *symbols, uint16_t address)
{
    unsigned offset;
    int64_t value;
    const char *name = symbols_at(symbols, SPACE_CPU, address, REACH_ROUTINE, &offset);
    if (name)
        g_assert(symbols_find(symbols, name, &value) && value + offset == address);
    g_free(symbols_describe(symbols, SPACE_CPU, address));
    g_free(symbols_label(symbols, SPACE_CPU, address, REACH_OPERAND));
    look_at_source(symbols, address);
}

static void look_at_names(struct symbols *symbols)
{
    for (size_t i = 0; i < MIN(symbols_count(symbols), MOST_NAMES_TRIED); i++) {
        const char *name = symbols_name(symbols, i);
        int64_t value = 0;
        symbols_find(symbols, name, &value);
        g_assert(symbols_name_length(symbols, name) <= strlen(name));
        look_at_address(symbols, (uint16_t)value);
        look_at_address(symbols, (uint16_t)((uint64_t)value + 3));
    }
    symbols_suggest(symbols, "Strat");
    look_at_address(symbols, 0);
    look_at_address(symbols, UINT16_MAX);
}

/* A label that is added and removed again leaves every line as it was. */
static void edit_notes(struct symbols *symbols, const char *text)
{
    struct note note = {NOTE_LABEL, "added_by_the_test", .place = "&2001"};
    g_autofree char *added = notes_edit(symbols, text, &note, false);
    g_autofree char *removed = notes_edit(symbols, added, &note, true);
    g_assert(strstr(text, note.words) || g_str_has_prefix(removed, text));
    symbols_set_notes(symbols, added);
    look_at_names(symbols);
}

/* A BeebAsm source and notes may come first, ended by a vertical tab. */
static bool run(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = fuzz_text(bytes, size);
    if (!text)
        return false;
    struct symbols *symbols = symbols_new();
    char *rest = strchr(text, '\v');
    if (rest) {
        *rest++ = '\0';
        symbols_name_source_text(symbols, "game.asm", text);
        edit_notes(symbols, text);
    }
    g_auto(GStrv) files = g_strsplit(rest ? rest : text, "\f", 2);
    bool accepted = true;
    for (char **file = files; *file; file++) {
        struct pw_error error = {0};
        size_t count = symbols_count(symbols);
        symbols_add_source(symbols, "sample.s", *file);
        if (!fuzz_outcome(symbols_load_text(symbols, "file", *file, &error), &error)) {
            g_assert(symbols_count(symbols) == count);
            accepted = false;
        }
        look_at_names(symbols);
    }
    symbols_free(symbols);
    return accepted;
}

static void add_seeds(GPtrArray *seeds)
{
    fuzz_add_text_seed(seeds,
                       "Start = $2000 ; note\r\nn := 5\nmask EQU %1011\n\\ note\nStart.loop = &2002\fn = 0x70\n");
    fuzz_add_text_seed(seeds, "al 002000 .Start\nal C:2000 .Again\nal 2002 .Start:_loop\nbreak 2000\n");
    fuzz_add_text_seed(seeds, "[{'grip':112L,'.Start':8192L'.Start.loop':8194L}]\n");
    fuzz_add_text_seed(seeds, ".Start\n     2000   A2 02      LDX #&02\n.loop\n     2002   D0 FE      BNE &2002\n"
                              "     2004   20 00 20   JSR &2000\nSaving file 'ONE'\n"
                              ".Start\nMacro M:\n     2001   60         RTS\nEnd macro M\nSaving file 'TWO'\n");
    fuzz_add_text_seed(
        seeds, "n =? 2 : s$ = MID$(\"abc\", 1, n)\nMACRO M a\nLDX #a\nENDMACRO\nORG &2000\n.Start {\nM n \\ two\n"
               ".loop IF FAST : BNE loop : ELSE : NOP : ENDIF }\nFOR i, 1, last : EQUS s$, LO(i) : NEXT\n"
               "INCLUDE \"none\"\n.end\v.Start\nMacro M:\n 2000 A2 02 LDX #&02\nEnd macro M\n.loop\n"
               " 2002 D0 FE BNE &2002\n 2004 61 62\n 2006 01\n 2007 60 RTS\n.end\n");
    fuzz_add_text_seed(
        seeds, "# mine\r\nlabel speed &70 # mph\r\ncomment Start+1 \"a \\\"b\\\"\"\r\nbreak Start\vStart = &2000");
    fuzz_add_file_seed(seeds, "tests/monitor/symbols/sample.dbg");
}

const struct fuzz_target symbols_target = {"symbols", run, add_seeds};
