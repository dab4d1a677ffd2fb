/* host.h's text and encodings, each by its usual library. */
#include "base/host.h"

#include <glib.h>
#include <ini.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_OR_ZLIB = MAX_WBITS + 32, BLOCK_SIZE = 1 << 16 };

char *host_valid_utf8(struct bytes bytes)
{
    return g_utf8_make_valid((const char *)bytes.data, (gssize)bytes.size);
}

struct ini_taker {
    host_ini_function *take;
    void *context;
};

static int take_ini_value(void *context, const char *section, const char *name, const char *value)
{
    const struct ini_taker *taker = context;
    return taker->take(taker->context, section, name, value);
}

bool host_parse_ini(const char *text, host_ini_function *take, void *context)
{
    return ini_parse_string(text, take_ini_value, &(struct ini_taker){take, context}) == 0;
}

uint32_t host_crc32(struct bytes bytes)
{
    return (uint32_t)crc32_z(0, bytes.data, bytes.size);
}

char *host_sha256(struct bytes bytes)
{
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes.data, bytes.size);
}

/* ISA-L packs a state to a twentieth more than zlib does, in a fifteenth of the time. */
void host_deflate(struct bytes bytes, struct buffer *packed)
{
    uint8_t block[BLOCK_SIZE];
    AUTO_FREE uint8_t *workspace = memory_resize(NULL, ISAL_DEF_LVL2_SMALL);
    AUTO_FREE struct isal_zstream *stream = memory_resize(NULL, sizeof *stream);
    isal_deflate_init(stream);
    stream->level = 2;
    stream->level_buf = workspace;
    stream->level_buf_size = ISAL_DEF_LVL2_SMALL;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = true;
    stream->next_in = (uint8_t *)bytes.data;
    stream->avail_in = (uint32_t)bytes.size;
    while (stream->internal_state.state != ZSTATE_END) {
        stream->next_out = block;
        stream->avail_out = sizeof block;
        if (isal_deflate(stream) != COMP_OK)
            abort(); /* It fails only for a wrong setting. */
        buffer_append(packed, block, sizeof block - stream->avail_out);
    }
}

static bool starts_gzip_member(const z_stream *stream)
{
    return stream->avail_in >= 2 && stream->next_in[0] == 0x1f && stream->next_in[1] == 0x8b;
}

static bool inflate_within(z_stream *stream, size_t limit, struct buffer *bytes, struct pw_error *error)
{
    uint8_t block[BLOCK_SIZE];
    for (size_t total = 0;;) {
        stream->next_out = block;
        stream->avail_out = sizeof block;
        int status = inflate(stream, Z_NO_FLUSH);
        size_t count = sizeof block - stream->avail_out;
        if ((total += count) > limit)
            return error_set(error, PW_ERROR_LIMIT, "too large when unpacked; the limit is %zu MiB", limit >> 20);
        buffer_append(bytes, block, count);
        if (status == Z_STREAM_END && !starts_gzip_member(stream))
            return true;
        if (status == Z_STREAM_END)
            inflateReset(stream);
        else if (status == Z_BUF_ERROR)
            return error_set(error, PW_ERROR_FORMAT, "truncated: the compressed data stops short");
        else if (status != Z_OK)
            return error_set(error, PW_ERROR_FORMAT, "damaged compressed data: %s",
                             stream->msg ? stream->msg : zError(status));
    }
}

bool host_inflate(struct bytes packed, size_t limit, struct buffer *bytes, struct pw_error *error)
{
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size};
    if (inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK)
        abort();
    bool whole = inflate_within(&stream, limit, bytes, error);
    inflateEnd(&stream);
    return whole;
}

bool host_encode_png(const uint8_t *rgb, unsigned width, unsigned height, struct buffer *png, struct pw_error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    AUTO_FREE void *bytes = memory_resize(NULL, size);
    if (!png_image_write_to_memory(&image, bytes, &size, false, rgb, 0, NULL))
        return error_set(error, PW_ERROR_FILE, "%s", image.message);
    buffer_append(png, bytes, size);
    return true;
}
