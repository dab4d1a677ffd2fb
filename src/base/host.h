/* All that the core asks of its surroundings. A host is chosen by linking it: src/host is a desktop's.
 * Release each `char *` result with free. A call that fills a buffer appends to it. */
#ifndef PITWALL_BASE_HOST_H
#define PITWALL_BASE_HOST_H
#include "base/buffer.h"
#include "base/error.h"

/* Files. Messages start with the path.
 *
 * Every output passes one guard, which refuses to write over a disc or tape image, one of Acorn's ROMs, a state or
 * recording of the other kind, a file that the run needs, or another output that is still open. A struct host_files is
 * what the guard knows of one run. It may be NULL. */

struct host_files;
struct host_stream;

struct host_files *host_files_new(void);
void host_files_free(struct host_files *files);
/* Keeps outputs off the file from now on. `role` reads as "a script of this run". */
void host_protect(struct host_files *files, const char *path, const char *role);
bool host_may_write(struct host_files *files, const char *path, struct pw_error *error);

/* Refuses a folder, and a file larger than the limit without reading it all. */
bool host_read_file(const char *path, size_t limit, struct buffer *contents, struct pw_error *error);
/* Whatever happens, the path afterwards holds the old bytes or the new, whole. */
bool host_write_file(struct host_files *files, const char *path, struct bytes contents, struct pw_error *error);

/* For what is written as the machine runs. A write that fails is reported by the next flush. */
struct host_stream *host_stream_open(struct host_files *files, const char *path, struct pw_error *error);
void host_stream_write(struct host_stream *stream, struct bytes bytes);
bool host_stream_flush(struct host_stream *stream, struct pw_error *error);
void host_stream_close(struct host_stream *stream);

/* The whole path of `name` as seen from the folder of the file `neighbour`, or with NULL from the working folder; or
 * NULL if no file is there. */
char *host_find_file(const char *neighbour, const char *name);
/* In no order. A folder that cannot be read is empty. */
typedef void host_entry_function(void *context, const char *name, bool is_folder);
void host_list_folder(const char *path, host_entry_function *take, void *context);

/* Where the user's own game profiles are, or NULL if this host has no such place. */
char *host_profile_folder(void);

/* Acorn's ROMs */

enum { HOST_SMALLEST_ROM = 0x4000, HOST_LARGEST_ROM = 0x20000 };

static inline bool host_has_rom_size(size_t size)
{
    return size == HOST_SMALLEST_ROM || size == HOST_LARGEST_ROM;
}

/* `chosen`, or with NULL the user's own. */
char *host_rom_folder(const char *chosen);
/* Hands over each file of a ROM's size at or under the path, until that returns false. */
typedef bool host_rom_function(void *context, const char *path, struct bytes file);
void host_search_roms(const char *path, host_rom_function *take, void *context);

/* Text */

/* Bytes that are not UTF-8 become U+FFFD. */
char *host_valid_utf8(struct bytes bytes);
/* Hands over each `name = value` of INI text. False if a line is bad, or was not taken. */
typedef bool host_ini_function(void *context, const char *section, const char *name, const char *value);
bool host_parse_ini(const char *text, host_ini_function *take, void *context);

/* Sound: a low-pass filter that keeps one sample in `factor`, which may be 1. Its delay is a few milliseconds. */

struct host_resampler;
struct host_resampler *host_resampler_new(unsigned factor);
void host_resampler_free(struct host_resampler *resampler);
/* Takes all of `in`, and returns how many samples it gave: if `most`, call again with a count of 0 for the rest.
 * Once under way it works in rounds of some fixed length, and gives a whole number of them for each `in`.
 * With `in` NULL it gives what is still in the filter, and then starts afresh. */
size_t host_resample(struct host_resampler *resampler, const float *in, size_t count, float *out, size_t most);

/* Memory for translated code, which is never writable and executable at once. */

/* NULL if this host has none, and then the other two are never called. */
uint8_t *host_code_new(size_t size);
/* Copies code to a place in that memory. After a failure none of it may be run. */
bool host_code_write(uint8_t *place, struct bytes code);
void host_code_free(uint8_t *code, size_t size);

/* Encodings */

uint32_t host_crc32(struct bytes bytes);
/* In lower-case hexadecimal. */
char *host_sha256(struct bytes bytes);
/* To a zlib stream. */
void host_deflate(struct bytes bytes, struct buffer *packed);
/* From a zlib stream, or gzip's members one after another. It stops as soon as it has passed the limit. */
bool host_inflate(struct bytes packed, size_t limit, struct buffer *bytes, struct pw_error *error);
/* Gives each entry of a zip's index, folders too, until one is not taken. `place` is for host_zip_read. */
typedef bool host_zip_function(void *context, const char *name, uint64_t place, struct pw_error *error);
bool host_zip_list(struct bytes zip, host_zip_function *take, void *context, struct pw_error *error);
bool host_zip_read(struct bytes zip, uint64_t place, size_t limit, struct buffer *contents, struct pw_error *error);
/* From rows of red, green and blue bytes. */
bool host_encode_png(const uint8_t *rgb, unsigned width, unsigned height, struct buffer *png, struct pw_error *error);
#endif
