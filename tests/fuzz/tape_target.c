/* UEF and CSW images, plain or compressed. */
#include "fuzz/target.h"
#include "media/tape.h"
#include "tape/images.h"

static bool run(const uint8_t *bytes, size_t size)
{
    struct pw_error error = {0};
    struct tape *tape = tape_decode((struct bytes){bytes, size}, &error);
    if (!fuzz_outcome(tape, &error))
        return false;

    uint64_t cycles = 0;
    for (const struct tape_run *each = tape->runs; each < tape->runs + tape->run_count; each++) {
        g_assert(each->quarters > 0 && each->cycles >= each->quarters && each->tone <= TAPE_SILENCE);
        cycles += each->cycles;
    }
    g_assert(cycles == tape->cycles);
    struct tape_file file;
    if (tape_first_file(tape, &file))
        g_assert(memchr(file.name, '\0', sizeof file.name));
    tape_free(tape);
    return true;
}

static GByteArray *uef_of_every_chunk(void)
{
    GByteArray *uef = new_uef();
    ADD_CHUNK(uef, 0x0000, "origin\0");
    ADD_CHUNK(uef, 0x0110, "\x20\0");
    ADD_CHUNK(uef, 0x0100, "*FILE\0\0\x19\0\0\x23\x80\0\0\0\0\2\0\x80\0\0\0\0\x12\x34\r\xff\x56\x78");
    ADD_CHUNK(uef, 0x0111, "\4\0\4\0");
    ADD_CHUNK(uef, 0x0112, "\x10\0");
    ADD_CHUNK(uef, 0x0113, "\0\0\x96\x44");
    ADD_CHUNK(uef, 0x0102, "\x0a\x55\xaa");
    ADD_CHUNK(uef, 0x0104, "\7E\2data");
    ADD_CHUNK(uef, 0x0114, "\x0c\0\0PW\xf0\x30");
    ADD_CHUNK(uef, 0x0115, "\xb4\0");
    ADD_CHUNK(uef, 0x0116, "\0\0\0\x3f");
    ADD_CHUNK(uef, 0x0117, "\x2c\1");
    ADD_CHUNK(uef, 0x0100, "slow");
    return uef;
}

static void add_seeds(GPtrArray *seeds)
{
    static const uint8_t pulses[] = {9, 9, 9, 9, 18, 18, 13, 18, 9, 9, 0, 0, 1, 0, 0, 9, 9};
    enum { CSW_2_HEADER_SIZE = 0x34, CSW_2_COMPRESSION_AT = 0x21, COUNT = sizeof pulses - 4 };
    GByteArray *images[] = {uef_of_every_chunk(), new_csw(2, pulses, sizeof pulses, COUNT), uef_of_every_chunk(),
                            new_csw(1, pulses, sizeof pulses, COUNT), new_csw(2, pulses, sizeof pulses, COUNT)};
    deflate_image(images[0], 0);
    deflate_image(images[1], CSW_2_HEADER_SIZE);
    images[1]->data[CSW_2_COMPRESSION_AT] = 2;
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++)
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(images[i]));
}

const struct fuzz_target tape_target = {"tape", run, add_seeds};
