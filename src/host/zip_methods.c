#include "host/zip_methods.h"

#include <bzlib.h>
#include <lzma.h>
#include <zstd.h>

static void unpack_bzip2(struct bytes from, uint8_t *to, size_t size)
{
    BZ2_bzBuffToBuffDecompress((char *)to, &(unsigned){(unsigned)size}, (char *)from.data, (unsigned)from.size, 0, 0);
}

/* A version and a length come before the properties. */
static void unpack_lzma(struct bytes from, uint8_t *to, size_t size)
{
    enum { PROPERTIES_AT = 4, DATA_AT = 9 };
    lzma_filter filters[] = {{LZMA_FILTER_LZMA1, NULL}, {LZMA_VLI_UNKNOWN, NULL}};
    if (from.size < DATA_AT ||
        lzma_properties_decode(filters, NULL, from.data + PROPERTIES_AT, DATA_AT - PROPERTIES_AT) != LZMA_OK)
        return;
    AUTO_FREE lzma_options_lzma *options = filters[0].options;
    options->dict_size = (uint32_t)MIN(options->dict_size, size);
    lzma_stream stream = {.next_in = from.data + DATA_AT, .avail_in = from.size - DATA_AT, .avail_out = size};
    stream.next_out = to;
    for (lzma_ret result = lzma_raw_decoder(&stream, filters); result == LZMA_OK && stream.avail_out;)
        result = lzma_code(&stream, LZMA_RUN);
    lzma_end(&stream);
}

static void unpack_xz(struct bytes from, uint8_t *to, size_t size)
{
    uint64_t most_memory = MEGABYTES(256);
    size_t taken = 0, given = 0;
    lzma_ret result = lzma_stream_buffer_decode(&most_memory, 0, NULL, from.data, &taken, from.size, to, &given, size);
    (void)result;
}

static void unpack_zstd(struct bytes from, uint8_t *to, size_t size)
{
    ZSTD_decompress(to, size, from.data, from.size);
}

zip_unpacker *zip_unpacker_for(unsigned long method)
{
    enum { BZIP2 = 12, LZMA = 14, ZSTD = 93, XZ = 95 };
    static zip_unpacker *const unpackers[] = {
        [BZIP2] = unpack_bzip2, [LZMA] = unpack_lzma, [ZSTD] = unpack_zstd, [XZ] = unpack_xz};
    return method < COUNT_OF(unpackers) ? unpackers[method] : NULL;
}
