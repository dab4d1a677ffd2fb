/* The least host that can run a machine and save it: it has zlib streams, by stb, and no files, profiles or sound. */
#include "base/host.h"

#include "base/text.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#include <stb/stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

uint32_t host_crc32(struct bytes bytes)
{
    return stbiw__crc32((uint8_t *)bytes.data, (int)bytes.size);
}

void host_deflate(struct bytes bytes, struct buffer *packed)
{
    int size = 0;
    AUTO_FREE uint8_t *stream = stbi_zlib_compress((uint8_t *)bytes.data, (int)bytes.size, &size, 5);
    buffer_append(packed, stream, (size_t)size);
}

bool host_inflate(struct bytes packed, size_t limit, struct buffer *bytes, struct pw_error *error)
{
    AUTO_FREE char *room = memory_new(limit);
    int size = stbi_zlib_decode_buffer(room, (int)limit, (const char *)packed.data, (int)packed.size);
    buffer_append(bytes, room, (size_t)MAX(size, 0));
    return size >= 0 || error_set(error, PW_ERROR_FORMAT, "damaged compressed data");
}

/* The only text that it meets is its own arguments and what is built in. */
char *host_valid_utf8(struct bytes bytes)
{
    return text_copy_part((const char *)bytes.data, bytes.size);
}

/* What it lacks */

// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)
#pragma GCC diagnostic ignored "-Wunused-parameter"

static bool lacks(const char *what, struct pw_error *error)
{
    return error_set(error, PW_ERROR_USAGE, "this host has no %s", what);
}

// clang-format off
struct host_files *host_files_new(void) { return NULL; }
void host_files_free(struct host_files *files) {}
void host_protect(struct host_files *files, const char *path, const char *role) {}
bool host_may_write(struct host_files *files, const char *path, struct pw_error *error) { return lacks("files", error); }
bool host_read_file(const char *path, size_t limit, struct buffer *contents, struct pw_error *error) { return lacks("files", error); }
bool host_write_file(struct host_files *files, const char *path, struct bytes contents, struct pw_error *error) { return lacks("files", error); }
struct host_stream *host_stream_open(struct host_files *files, const char *path, struct pw_error *error) { return lacks("files", error), NULL; }
void host_stream_write(struct host_stream *stream, struct bytes bytes) {}
bool host_stream_flush(struct host_stream *stream, struct pw_error *error) { return lacks("files", error); }
void host_stream_close(struct host_stream *stream) {}
char *host_find_file(const char *neighbour, const char *name) { return NULL; }
void host_list_folder(const char *path, host_entry_function *take, void *context) {}
char *host_profile_folder(void) { return NULL; }
char *host_rom_folder(const char *chosen) { return text_copy(""); }
void host_search_roms(const char *path, host_rom_function *take, void *context) {}
bool host_parse_ini(const char *text, host_ini_function *take, void *context) { return true; }
char *host_sha256(struct bytes bytes) { return text_copy(""); }
uint8_t *host_code_new(size_t size) { return NULL; }
bool host_code_write(uint8_t *place, struct bytes code) { return false; }
void host_code_free(uint8_t *code, size_t size) {}
struct host_resampler *host_resampler_new(unsigned factor) { return NULL; }
void host_resampler_free(struct host_resampler *resampler) {}
size_t host_resample(struct host_resampler *resampler, const float *in, size_t count, float *out, size_t most) { return 0; }
bool host_zip_list(struct bytes zip, host_zip_function *take, void *context, struct pw_error *error) { return lacks("zips", error); }
bool host_zip_read(struct bytes zip, uint64_t place, size_t limit, struct buffer *contents, struct pw_error *error) { return lacks("zips", error); }
bool host_encode_png(const uint8_t *rgb, unsigned width, unsigned height, struct buffer *png, struct pw_error *error) { return lacks("PNG", error); }
// clang-format on
// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
