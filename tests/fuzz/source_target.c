/* A BeebAsm source and its listing. Form feeds part the source, a file that it may include, and the listing. */
#include "fuzz/target.h"
#include "symbols/symbols.h"

enum { SOURCE, INCLUDED, LISTING, FILES, START = 0x2000, ADDRESSES_TRIED = 96 };

static uint8_t peek_at_nothing_much(G_GNUC_UNUSED const void *context, uint16_t address)
{
    return (uint8_t)(address * 0xa2);
}

static void look_at(struct symbols *symbols, uint16_t address)
{
    struct pw_error error = {0};
    struct source_place place, found;
    symbols_content(symbols, address);
    g_autofree char *comment = symbols_comment(symbols, SPACE_CPU, address);
    g_assert(!comment || g_utf8_validate(comment, -1, NULL));
    if (!symbols_source_at(symbols, address, &place))
        return;
    g_assert(place.line > 0 && place.address <= address);
    symbols_source_line(symbols, place.file, place.line);
    symbols_comment_lines(symbols, &place);
    fuzz_outcome(symbols_source_find(symbols, place.file, place.line, &found, &error), &error);
}

static bool run(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = fuzz_text(bytes, size);
    g_auto(GStrv) files = g_strsplit(text ? text : "", "\f", FILES);
    if (g_strv_length(files) != FILES)
        return false;
    struct pw_error error = {0};
    struct symbols *symbols = symbols_new();
    if (size % 2)
        symbols_set_memory(symbols, peek_at_nothing_much, NULL);
    symbols_name_source_text(symbols, "lib/system.asm", files[INCLUDED]);
    symbols_name_source_text(symbols, "main.asm", files[SOURCE]);
    bool accepted = fuzz_outcome(symbols_load_text(symbols, "main.lst", files[LISTING], &error), &error) &&
                    fuzz_outcome(symbols_check_sources(symbols, &error), &error);
    for (unsigned offset = 0; offset < ADDRESSES_TRIED; offset++)
        look_at(symbols, (uint16_t)(START + offset));
    symbols_free(symbols);
    return accepted;
}

/* The third file of the sample stands in place of the line that includes it. */
static void add_seeds(GPtrArray *seeds)
{
    fuzz_add_text_seed(seeds, "INCLUDE \"lib/system.asm\"\nORG &2000\n.Start\nFOR n, 1, 2\nLDA #n * 2 \\ twice\nNEXT\n"
                              "IF on\nRTS\nELSE\nNOP\nENDIF\n\fon = 1 < 2\n\f"
                              ".Start\n     2000   A9 02      LDA #&02\n     2002   A9 04      LDA #&04\n"
                              "     2004   60         RTS\n");
    static const char *const names[] = {"main.asm", "lib/system.asm", "lib/more.asm", "main.lst"};
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_ptr_array_add(texts, fuzz_read_text("tests/source/program", names[i]));
    g_autoptr(GString) seed = g_string_new(NULL);
    g_string_printf(seed, "%s\f%s\f%s", (char *)texts->pdata[0], (char *)texts->pdata[1], (char *)texts->pdata[3]);
    g_string_replace(seed, "INCLUDE \"lib/more.asm\"", texts->pdata[2], 0);
    fuzz_add_text_seed(seeds, seed->str);
}

const struct fuzz_target source_target = {"source", run, add_seeds};
