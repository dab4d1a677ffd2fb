/* BASIC, as a listing or as it is stored. */
#include "fuzz/target.h"
#include "media/basic.h"

static bool run(const uint8_t *bytes, size_t size)
{
    struct pw_error error = {0};
    AUTO_BUFFER program = {0};
    AUTO_BUFFER disc = {0};
    if (!fuzz_outcome(basic_from_text((struct bytes){bytes, size}, &program, &error), &error))
        return false;
    basic_is_recognised((struct bytes){bytes, size});
    fuzz_outcome(basic_disc("a.bas", (struct bytes){bytes, size}, &disc, &error), &error);

    AUTO_BUFFER listing = {0};
    AUTO_BUFFER again = {0};
    g_assert(basic_to_text(buffer_bytes(&program), &listing, &error));
    g_assert(basic_from_text(buffer_bytes(&listing), &again, &error));
    g_assert(again.size == program.size && memcmp(again.data, program.data, again.size) == 0);
    return true;
}

static void add_seeds(GPtrArray *seeds)
{
    static const char stored[] = "\r\0\x0a\x0e\x41\x80\x42:\xe5\x8d\x54\x4a\x40\"\r\0\5\7\xf4\x81\r\r\xff\1\2";
    fuzz_add_seed(seeds, "", 0, stored, sizeof stored - 1);
    fuzz_add_text_seed(seeds,
                       "20 IF A THEN 10 ELSE P.\"\\x81£\"\r\n10 TIME=TIME:*FX 1\n\\{5}B\\{AND}C\n\\{end} FF 00\n");
    fuzz_add_text_seed(seeds, "MODE 7\n\n100 DATA 1,PRINT\nON X GOSUB 100,&FF:PROCTO\n");
}

const struct fuzz_target basic_target = {"basic", run, add_seeds};
