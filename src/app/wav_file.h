/* Mono 16-bit sound, in a file whose header is true after every write. */
#ifndef PITWALL_APP_WAV_FILE_H
#define PITWALL_APP_WAV_FILE_H
#include "base/buffer.h"
#include "base/error.h"

struct wav_file;

struct wav_file *wav_file_open(const char *path, unsigned rate, struct pw_error *error);
/* Keeps them until the next flush. */
void wav_file_add(struct wav_file *wav, const int16_t *samples, size_t count);
/* After a failure, the header tells of the sound that did fit. */
bool wav_file_flush(struct wav_file *wav, struct pw_error *error);
/* It does not flush. Accepts NULL. */
void wav_file_close(struct wav_file *wav);

/* Appends the header for that many bytes of samples, which is always of one size. RIFF counts only to 4 GB, or 12.4
 * hours at 48 kHz; past that this is RF64, whose sizes take the place of a JUNK chunk (EBU Tech 3306). */
void wav_header(unsigned rate, uint64_t data_size, struct buffer *header);
#endif
