/* Lap files, with their checksums made good. */
#include "fuzz/target.h"
#include "laps/lap_file.h"

#include "base/containers.h"
#include "base/host.h"

#include <pitwall.h>

enum { HEAD_SIZE = 328, CHECKSUM_SIZE = 4, MOST_SAMPLES_USED = 5000 };

static void mend_checksum(uint8_t *bytes, size_t size)
{
    uint32_t checksum = GUINT32_TO_LE(host_crc32((struct bytes){bytes, size - CHECKSUM_SIZE}));
    memcpy(bytes + size - CHECKSUM_SIZE, &checksum, CHECKSUM_SIZE);
}

static void use(const struct pw_lap *lap)
{
    const struct pw_lap_summary *summary = pw_lap_summary(lap);
    char *texts[] = {pw_lap_csv(lap), pw_lap_list_csv(summary, NULL, 1), pw_lap_compare(lap, lap, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_assert(g_utf8_validate(texts[i], -1, NULL) && !strchr(texts[i], '\033'));
        pw_free(texts[i]);
    }
    size_t size;
    AUTO_FREE uint8_t *file = pw_lap_write(lap, &size);
    struct pw_lap *again = pw_lap_read(file, size, NULL);
    g_assert(pw_lap_sample_count(again) == pw_lap_sample_count(lap));
    pw_lap_free(again);
}

static bool run(const uint8_t *bytes, size_t size)
{
    AUTO_FREE uint8_t *file = memory_copy(bytes, size);
    if (size >= HEAD_SIZE) {
        mend_checksum(file, HEAD_SIZE);
        mend_checksum(file, size);
    }
    struct pw_error error = {0};
    struct pw_lap *lap = pw_lap_read(file, size, &error);
    if (!fuzz_outcome(lap, &error))
        return false;
    if (pw_lap_sample_count(lap) <= MOST_SAMPLES_USED)
        use(lap);
    pw_lap_free(lap);
    return true;
}

/* The state target has recordings, so this one's is left out. */
static void add_seeds(GPtrArray *seeds)
{
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert(g_file_get_contents(SOURCE_DIR "/tests/laps/version-1.lap", &bytes, &size, NULL));
    struct pw_lap *lap = pw_lap_read((const uint8_t *)bytes, size, NULL);
    buffer_free(&lap->recording);
    for (size_t count = arrlenu(lap->samples); count >= 2; count /= 16) {
        arrsetlen(lap->samples, count);
        AUTO_FREE uint8_t *file = pw_lap_write(lap, &size);
        g_ptr_array_add(seeds, g_bytes_new(file, size));
    }
    pw_lap_free(lap);
}

const struct fuzz_target lap_target = {"lap", run, add_seeds};
